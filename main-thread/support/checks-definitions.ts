/**
 * Whether the shapes of a game's definitions are checked: its manifest, Managers, modes and Projections. A mistake in
 * one shows at every start in development and in tests, so a production build need not download the checks.
 */
export const checksDefinitions: boolean = !import.meta.env?.PROD;
