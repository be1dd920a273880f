/** Describes an IPC channel that only the main window may use. */
export const fromMain = <Schema>(payload: Schema): { from: ['main']; payload: Schema } => ({ from: ['main'], payload });
