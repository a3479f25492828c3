// Waiting, and keeping requests from piling up.

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/**
 * Runs a job one at a time. However often it is called meanwhile, it then runs once more.
 * @param {() => Promise<unknown>} job
 */
export function coalesced(job) {
  let [isBusy, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isBusy) return;
    isBusy = true;
    try {
      while (isWanted) {
        isWanted = false;
        await job();
      }
    } finally {
      isBusy = false;
    }
  };
}
