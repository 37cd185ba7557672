import { clearComparison, showComparison, showStatus, showTimes } from "./photo-view.js";
import { Outage, send, server } from "./server.js";
import { byId, showMessage } from "./view.js";

let current = new AbortController();
let chosen = null;
let levelInProgress = null;

async function filter(photo, options, signal, step) {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  // Closing the connection does not stop the server's work. If this fails too, the outage is already shown.
  const cancel = () => fetch(`denoise/${id}`, { method: "DELETE", keepalive: true }).catch(() => {});
  const body = new FormData();
  body.append("image", photo);
  const onUpload = (share) =>
    share < 1 ? showStatus(`Uploading ${photo.name}…`, { busy: true, share }) : showStatus(step, { busy: true });
  showStatus(step, { busy: true });
  signal.addEventListener("abort", cancel);
  const query = new URLSearchParams({ ...options, id, alone: true });
  const response = await send("POST", `denoise?${query}`, { body, signal, onUpload });
  signal.removeEventListener("abort", cancel);
  return {
    picture: response.body,
    millis: Number(/filter;dur=([\d.]+)/.exec(response.header("Server-Timing"))[1]),
    noise: response.header("Noise-Level"),
    deviceType: response.header("Device-Type"),
  };
}

// An upload that cannot be read fails just as a lost connection does.
async function checkReadable(photo) {
  try {
    const reader = photo.stream().getReader();
    await reader.read();
    await reader.cancel();
  } catch {
    throw new Error("It cannot be read. It may be a folder, or have been moved or changed. Choose a JPEG or PNG file.");
  }
}

async function denoise(photo, noise, signal) {
  await checkReadable(photo);
  signal.throwIfAborted();
  const typed = byId("noise").value;
  const result = await filter(photo, { noise }, signal, `Filtering ${photo.name} on the device…`);
  showComparison(photo, result.picture);
  byId("adjust").hidden = false;
  if (byId("noise").value === typed) {
    byId("noise").value = Number(result.noise);
  }
  const times = { device: result.millis, onJvm: result.deviceType === "JVM" };
  showTimes(times);
  if (!times.onJvm) {
    const step = `Filtering ${photo.name} on the JVM, for comparison…`;
    showTimes({ ...times, stream: (await filter(photo, { noise, stream: true }, signal, step)).millis });
  }
  showStatus(`Done: ${photo.name}, at ${noise ? "" : "the measured "}noise level ${result.noise}. Drag to compare.`);
}

/** Abandons the work in progress, and shows how the new work ends. */
async function start(name, work) {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  showMessage("error");
  showTimes();
  try {
    await work(signal);
  } catch (failure) {
    if (signal.aborted) {
      return;
    }
    showStatus("");
    showMessage("error", `${name}: ${failure.message}`);
    if (failure instanceof Outage) {
      byId("adjust").hidden = !chosen;
      server.addEventListener("answer", () => showRecovery(name), { once: true, signal });
    }
  } finally {
    if (!signal.aborted) {
      levelInProgress = null;
    }
  }
}

function showRecovery(name) {
  showMessage("error");
  showStatus(`The server is back, but ${name} was not finished. Try it again.`);
}

function open(name, load) {
  chosen = levelInProgress = null;
  clearComparison();
  byId("adjust").hidden = true;
  byId("noise").value = "";
  start(name, async (signal) => {
    chosen = await load(signal);
    await denoise(chosen, "", signal);
  });
}

function filterAgain() {
  const noise = byId("noise").value;
  // Pressing Enter both changes the field and submits the form.
  if (chosen && levelInProgress !== noise && byId("noise").reportValidity()) {
    levelInProgress = noise;
    start(chosen.name, (signal) => denoise(chosen, noise, signal));
  }
}

function openFirstOf([file]) {
  if (file) {
    open(file.name, () => file);
  }
}

byId("generate").onclick = () =>
  open("generated.png", async (signal) => {
    showStatus("Generating a photo…", { busy: true });
    const { body } = await send("GET", "generated-photo", { signal });
    return new File([body], "generated.png", { type: "image/png" });
  });
byId("file").onchange = ({ target }) => {
  openFirstOf(target.files);
  // So that choosing the same file again counts as a change.
  target.value = "";
};
byId("noise").onchange = filterAgain;
byId("adjust").onsubmit = (submit) => {
  submit.preventDefault();
  filterAgain();
};
byId("measure").onclick = () => {
  byId("noise").value = "";
  filterAgain();
};
window.onpagehide = () => {
  current.abort();
  levelInProgress = null;
  // The browser may keep the page, and show it again.
  if (!byId("progress").hidden) {
    showStatus("Stopped when you left the page.");
  }
};

document.ondragover = (drag) => {
  drag.preventDefault();
  document.body.classList.add("dragging");
};
document.ondragleave = () => document.body.classList.remove("dragging");
document.ondrop = (drop) => {
  drop.preventDefault();
  document.body.classList.remove("dragging");
  openFirstOf(drop.dataTransfer.files);
};

showTimes();
