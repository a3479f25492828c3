// Waiting, and keeping requests from piling up.

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/**
 * Coalesces calls: any number of them during a run of the job cause just one more run.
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
