import { Outage, read, send, server } from "./server.js";
import { byId, compareSpeeds, element, formatMillis, showMessage } from "./view.js";

const MODES = { java: "Plain Java", device: "Device", merged: "Device, with merging" };
const PLOTS = {
  requestsPerSecond: (rate) => Math.round(rate).toLocaleString("en"),
  medianMillis: formatMillis,
  p99Millis: formatMillis,
};

let current = new AbortController();

function plot(results) {
  for (const [measure, format] of Object.entries(PLOTS)) {
    const largest = Math.max(...Object.values(results).map((result) => result[measure]));
    const bars = Object.entries(MODES).map(([mode, label]) => {
      const value = results[mode]?.[measure];
      return element(
        "div",
        { className: `gauge ${mode}` },
        element("span", {}, label),
        element("output", {}, value === undefined ? "–" : format(value)),
        element("meter", { value: value / largest || 0, ariaLabel: label }),
      );
    });
    byId(measure).replaceChildren(byId(measure).firstElementChild, ...bars);
  }
}

function verdict({ java, merged }, callers) {
  if (!merged) {
    return "The device is the JVM itself, so there is nothing to compare plain Java with.";
  }
  return [
    `${callers} ${callers === 1 ? "caller" : "callers"}.`,
    compareSpeeds("the device with merging", merged.requestsPerSecond, "plain Java", java.requestsPerSecond),
    merged.requestsPerLaunch < 1.05
      ? "Hardly any requests were merged: that takes more callers than queues, and a few seconds at first use."
      : `On average ${merged.requestsPerLaunch.toFixed(1)} requests went to the device together.`,
  ].join(" ");
}

async function runLoad(callers, seconds) {
  const results = {};
  plot(results);
  const { device } = await read("actuator/opencl");
  for (const mode of device.type === "JVM" ? ["java"] : Object.keys(MODES)) {
    byId("load-status").textContent = `Measuring: ${MODES[mode]}…`;
    const { body } = await send("POST", `pricing/load?${new URLSearchParams({ mode, callers, seconds })}`);
    results[mode] = JSON.parse(await body.text());
    plot(results);
  }
  byId("load-status").textContent = verdict(results, callers);
}

function showBusy(busy) {
  byId("run-load").disabled = busy;
  byId("load-progress").hidden = !busy;
}

function showRecovery() {
  showMessage("load-error");
  byId("load-status").textContent = "The server is back, but the load test was not finished. Run it again.";
}

byId("load").onsubmit = async (submit) => {
  submit.preventDefault();
  current.abort();
  current = new AbortController();
  showMessage("load-error");
  showBusy(true);
  try {
    await runLoad(byId("callers").valueAsNumber, byId("seconds").valueAsNumber);
  } catch (failure) {
    byId("load-status").textContent = "";
    showMessage("load-error", failure.message);
    if (failure instanceof Outage) {
      server.addEventListener("answer", showRecovery, { once: true, signal: current.signal });
    }
  } finally {
    showBusy(false);
  }
};

plot({});
