import { read, server } from "./server.js";
import { showTimeline } from "./timeline.js";
import { byId, showGauge, showMessage } from "./view.js";

const REFRESH_MILLIS = 500;
const DEVICE_NOTES = {
  CPU: "A CPU device is the server's own processor, driven as a GPU would be, so expect little or no gain.",
  JVM: "The JVM stands in for a GPU here, and runs the same code on the server's own cores.",
};

let launchesDrawn = -1;

function formatBytes(bytes) {
  return bytes >= 2 ** 30 ? `${(bytes / 2 ** 30).toFixed(1)} GB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

function showMemory(id, bytes, budget) {
  showGauge(id, `${id}-bar`, `${formatBytes(bytes)} of ${formatBytes(budget)}`, bytes / budget);
}

function showOverview({ device, queues, memory }) {
  byId("device").textContent = `${device.name} (${device.type})`;
  byId("device-note").textContent = DEVICE_NOTES[device.type] ?? "This device runs thousands of a loop's steps at once.";
  const { activeQueues, maxQueues, poolHitRate } = queues;
  showGauge("queues", "queues-bar", `${activeQueues} of ${maxQueues}`, activeQueues / maxQueues);
  showGauge("hits", "hits-bar", `${Math.round(poolHitRate * 100)}%`, poolHitRate);
  showMemory("live", memory.liveBytes, memory.maxBytes);
  showMemory("idle", memory.idleBytes, memory.maxBytes);
}

async function refresh() {
  const runtime = await read("actuator/opencl");
  server.dispatchEvent(new Event("answer"));
  showOverview(runtime);
  // A trace can take megabytes, so it is read only when something has run, and not while that would slow a load test.
  const launches = runtime.kernels.reduce((sum, kernel) => sum + kernel.launches, 0);
  if (launches !== launchesDrawn && byId("load-progress").hidden) {
    showTimeline(await read("actuator/opencl/trace"), runtime.device);
    launchesDrawn = launches;
  }
}

for (;;) {
  try {
    if (!document.hidden) {
      await refresh();
      showMessage("outage");
    }
  } catch (failure) {
    showMessage("outage", `${failure.message} The gauges are not up to date.`);
    // A server that has restarted may come to the same count.
    launchesDrawn = -1;
  }
  await new Promise((resolve) => setTimeout(resolve, REFRESH_MILLIS));
}
