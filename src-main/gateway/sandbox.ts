const SANDBOXED =
  "This shell's sandbox does not let it reach Chaperone, so nothing ran. Run the command outside it, or connect over MCP.";

/** An agent's sandbox refuses the socket and the app's folder with EPERM, where a file's own mode gives EACCES. */
export const explainSandbox = (error: unknown): unknown =>
  (error as NodeJS.ErrnoException).code === 'EPERM' ? new Error(SANDBOXED, { cause: error }) : error;
