/** What the dev server sends to pages when a file that a worker runs has been saved. */
export const editEvent = 'triptych:edit';

export interface Edit {
  /** From the project's root. */
  file: string;
  /** The URL paths of the workers that run it. */
  workers: string[];
  /** Why the code cannot be built. */
  error?: string;
  /** Why the page is about to be loaded again, if it is. */
  pageReload?: string;
}
