import { byId, formatMillis, showGauge } from "./view.js";

const REFRESH_MILLIS = 500;
const MOST_COMMANDS = 200;
// Commands further apart than this belong to different requests.
const PAUSE_MICROS = 1_000_000;

let launchesDrawn = -1;

async function read(path) {
  const response = await fetch(path);
  if (!response.ok) {
    throw new Error(`${path} answered ${response.status}`);
  }
  return response.json();
}

const megabytes = (bytes) => `${(bytes / 2 ** 20).toFixed(1)} MB`;

function showPools({ device, queues, memory }) {
  byId("device").textContent = `${device.name} (${device.type})`;
  const { activeQueues, maxQueues, poolHitRate } = queues;
  showGauge("queues", "queues-bar", `${activeQueues} of ${maxQueues}`, activeQueues / maxQueues);
  showGauge("hits", "hits-bar", `${Math.round(poolHitRate * 100)}%`, poolHitRate);
  const held = memory.liveBytes + memory.idleBytes;
  showGauge("live", "live-bar", megabytes(memory.liveBytes), memory.liveBytes / held);
  showGauge("idle", "idle-bar", megabytes(memory.idleBytes), memory.idleBytes / held);
}

function latestBurst(commands) {
  let burst = [];
  let end = -Infinity;
  for (const command of commands.slice(-MOST_COMMANDS)) {
    if (command.ts - end > PAUSE_MICROS) {
      burst = [];
    }
    burst.push(command);
    end = Math.max(end, command.ts + command.dur);
  }
  return burst;
}

function element(className, text = "") {
  return Object.assign(document.createElement("div"), { className, textContent: text });
}

function commandBar({ name, cat, ts, dur, args }, start, span) {
  const bar = element(`command ${cat}`, name);
  bar.title = `${name}: ${formatMillis(dur / 1000)}`;
  if (args.requests > 1) {
    bar.title += `, for ${args.requests} requests that queued up to ${formatMillis(args.requestWaitNanos / 1e6)}`;
  }
  bar.style.left = `${(100 * (ts - start)) / span}%`;
  bar.style.width = `${(100 * dur) / span}%`;
  return bar;
}

function showTimeline({ traceEvents = [], message }, device) {
  const commands = latestBurst(traceEvents.filter((event) => event.ph === "X" && event.name !== "health probe"));
  if (commands.length === 0) {
    byId("timeline").replaceChildren();
    byId("timeline-note").textContent =
      device.type === "JVM"
        ? "The JVM runs kernels in place, with no queue and no copies. An OpenCL device would fill this timeline."
        : (message ?? "No command has run on a queue yet.");
    return;
  }
  const start = commands[0].ts;
  const span = Math.max(...commands.map(({ ts, dur }) => ts + dur)) - start;
  const lanes = [];
  for (const queue of traceEvents.filter((event) => event.name === "thread_name" && event.ph === "M")) {
    const track = element("track");
    track.append(...commands.filter(({ tid }) => tid === queue.tid).map((command) => commandBar(command, start, span)));
    if (track.hasChildNodes()) {
      const lane = element("lane");
      lane.append(element("queue", queue.args.name), track);
      lanes.push(lane);
    }
  }
  byId("timeline").replaceChildren(...lanes);
  byId("timeline-note").textContent = `${formatMillis(span / 1000)} from left to right, by the device's clock`;
}

async function refresh() {
  const runtime = await read("actuator/opencl");
  showPools(runtime);
  // A trace can take megabytes, so it is read only when something has run.
  const launches = runtime.kernels.reduce((sum, kernel) => sum + kernel.launches, 0);
  if (launches !== launchesDrawn) {
    showTimeline(await read("actuator/opencl/trace"), runtime.device);
    launchesDrawn = launches;
  }
}

for (;;) {
  try {
    if (!document.hidden) {
      await refresh();
    }
    byId("monitor-error").hidden = true;
  } catch (failure) {
    byId("monitor-error").textContent = `Not up to date: ${failure.message}`;
    byId("monitor-error").hidden = false;
  }
  await new Promise((resolve) => setTimeout(resolve, REFRESH_MILLIS));
}
