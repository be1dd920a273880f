/** Calls go out in parallel, but few enough wait in the app's queue that a limit can end the work promptly. */
export const PARALLEL_NODES = 48;

/** Works through the items a batch at a time. False if `stops` has ended it before the last. */
export async function inBatches<T>(
  items: Iterable<T>,
  work: (item: T) => Promise<unknown>,
  stops: () => boolean = () => false,
): Promise<boolean> {
  let batch: T[] = [];
  const flush = async () => {
    if (stops()) return false;
    await Promise.all(batch.map((item) => work(item)));
    batch = [];
    return true;
  };
  for (const item of items) if (batch.push(item) === PARALLEL_NODES && !(await flush())) return false;
  return batch.length === 0 || flush();
}
