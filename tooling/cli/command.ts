/** What a file in `commands/` exports. */
export interface Command {
  /** Printed for `--help`. */
  help: string;
  /** Takes the arguments after the command's name. What `fail` or `parseArgs` throws is shown with no stack. */
  run(args: string[]): void | Promise<void>;
}
