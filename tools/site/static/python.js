// Runs learners' code in a worker, one job after another. Python starts only when some code is first run.
const PATIENCE = 15; // seconds: a little more than the checker's own, which can name the line
const WAITING = { verdict: "Waiting", text: "Other code is running. This code runs next." };
const STARTING = { verdict: "Starting Python", text: "The first time, this downloads about 13 MB." };
const RUNNING = { verdict: "Running", text: "" };
const ENDLESS = { verdict: "Not yet", text: `Your code ran for ${PATIENCE} seconds, and was stopped. Check that every loop comes to an end.` };
const BROKEN = { verdict: "Not checked", text: "Python could not be loaded, or it stopped. Check your connection, and try again." };
let worker;
let latestJob = Promise.resolve();

// The worker's next message. If the worker fails, or is stopped by `signal` or the time limit, feedback that says so.
function nextMessage({ signal, seconds } = {}) {
  return new Promise((resolve) => {
    const alarm = seconds && setTimeout(() => stopWorker(ENDLESS), seconds * 1000);
    const onAbort = () => stopWorker(BROKEN);
    function finish(message) {
      clearTimeout(alarm);
      signal?.removeEventListener("abort", onAbort);
      resolve(message);
    }
    function stopWorker(feedback) {
      worker?.terminate();
      worker = null;
      finish(feedback);
    }
    signal?.addEventListener("abort", onAbort);
    worker.onmessage = ({ data }) => finish(data);
    worker.onerror = (event) => {
      event.preventDefault();
      stopWorker(BROKEN);
    };
  });
}

async function runNow(job, signal, onProgress) {
  if (!worker && !signal.aborted) {
    onProgress(STARTING);
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    if ((await nextMessage()) !== "ready") return BROKEN;
  }
  if (signal.aborted) return null;
  onProgress(RUNNING);
  worker.postMessage(job);
  return nextMessage({ signal, seconds: PATIENCE });
}

// Resolves to the feedback, which means nothing once `signal` has aborted the job.
export function runPython(job, signal, onProgress) {
  onProgress(WAITING);
  latestJob = latestJob.then(() => runNow(job, signal, onProgress)).catch(() => BROKEN);
  return latestJob;
}
