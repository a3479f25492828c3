// Waiting, and keeping requests from piling up.

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/**
 * Coalesces calls: any number of them during a run of the job cause just one more run. Each call
 * waits until there are no more to make.
 * @param {() => Promise<unknown>} job
 */
export function coalesced(job) {
  let isWanted = false;
  /** @type {Promise<void> | undefined} */
  let running;
  const run = async () => {
    try {
      while (isWanted) {
        isWanted = false;
        await job();
      }
    } finally {
      running = undefined;
    }
  };
  return () => {
    isWanted = true;
    return (running ??= run());
  };
}

/** Makes a queue. Each job starts once those before it have ended, whether or not they failed. */
export function queue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @type {<Result>(job: () => Promise<Result>) => Promise<Result>} */
  const inTurn = (job) => {
    const done = last.then(job);
    last = done.catch(() => {});
    return done;
  };
  return inTurn;
}
