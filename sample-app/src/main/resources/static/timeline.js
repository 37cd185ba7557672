import { byId, element, formatMillis } from "./view.js";

const MOST_COMMANDS = 200;
// Commands further apart than this belong to different requests.
const PAUSE_MICROS = 1_000_000;
const KINDS = { write: "Upload", kernel: "Kernel", read: "Download", copy: "Copy", fill: "Fill" };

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

function describe({ name, cat, dur, args }) {
  const text = `${KINDS[cat] ?? name}${cat === "kernel" ? ` ${name}` : ""}: ${formatMillis(dur / 1000)}`;
  return args.requests > 1
    ? `${text}, for ${args.requests} requests that queued up to ${formatMillis(args.requestWaitNanos / 1e6)}`
    : text;
}

function commandBar(command, start, span) {
  const title = describe(command);
  const select = () => (byId("command").textContent = title);
  const bar = element(
    "button",
    { className: `command ${command.cat}`, title, ariaLabel: title, onclick: select, onfocus: select },
    command.name,
  );
  bar.style.left = `${(100 * (command.ts - start)) / span}%`;
  bar.style.width = `${(100 * command.dur) / span}%`;
  return bar;
}

// Many bars are too thin to touch, so the legend adds their durations up.
function showTotals(commands) {
  for (const kind of ["write", "kernel", "read", "fill"]) {
    const own = commands.filter(({ cat }) => (cat === "copy" ? "fill" : cat) === kind);
    const micros = own.reduce((sum, { dur }) => sum + dur, 0);
    byId(`${kind}-total`).textContent = own.length === 0 ? "" : `${formatMillis(micros / 1000)} in all`;
  }
}

export function showTimeline({ traceEvents = [], message }, device) {
  const commands = latestBurst(traceEvents.filter((event) => event.ph === "X" && event.name !== "health probe"));
  showTotals(commands);
  byId("command").textContent = "";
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
    const track = element("div", { className: "track" });
    track.append(...commands.filter(({ tid }) => tid === queue.tid).map((command) => commandBar(command, start, span)));
    if (track.hasChildNodes()) {
      lanes.push(element("div", { className: "lane" }, queue.args.name, track));
    }
  }
  byId("timeline").replaceChildren(...lanes);
  byId("timeline-note").textContent =
    `${formatMillis(span / 1000)} from left to right, by the device's clock. Select a bar for its duration.`;
}
