import { byId, formatMillis, showGauge } from "./view.js";

let current = new AbortController();

function showStatus(text, { busy = false, share } = {}) {
  byId("status").textContent = text;
  const progress = byId("progress");
  progress.hidden = !busy;
  if (share === undefined) {
    progress.removeAttribute("value");
  } else {
    progress.value = share;
  }
}

async function problemOf(request) {
  const isProblem = request.response.type.includes("json");
  const detail = isProblem ? JSON.parse(await request.response.text()).detail : null;
  return new Error(detail ?? `The server answered ${request.status}.`);
}

// XMLHttpRequest, since fetch does not report an upload's progress.
function send(method, url, body, signal, step) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    signal.addEventListener("abort", () => request.abort());
    request.open(method, url);
    request.responseType = "blob";
    request.upload.onprogress = (sent) => showStatus("Uploading…", { busy: true, share: sent.loaded / sent.total });
    request.upload.onload = () => showStatus(step, { busy: true });
    request.onabort = () => reject(signal.reason);
    request.onerror = () => reject(new Error("The server cannot be reached."));
    request.onload = () => (request.status === 200 ? resolve(request) : problemOf(request).then(reject, reject));
    showStatus(step, { busy: true });
    request.send(body);
  });
}

async function filter(photo, url, signal, step) {
  const form = new FormData();
  form.append("image", photo);
  const request = await send("POST", url, form, signal, step);
  return {
    picture: request.response,
    millis: Number(/dur=([\d.]+)/.exec(request.getResponseHeader("Server-Timing"))[1]),
    noise: request.getResponseHeader("Noise-Level"),
  };
}

function showPicture(id, blob) {
  const image = byId(id);
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(blob);
  return image.src;
}

function showComparison(before, after) {
  showPicture("before", before);
  byId("download").href = showPicture("after", after);
  byId("hint").hidden = true;
  byId("compare").hidden = byId("download").hidden = false;
}

function showTimes(device, stream) {
  const longest = Math.max(device, stream ?? 0);
  showGauge("device-time", "device-bar", formatMillis(device), device / longest);
  showGauge("stream-time", "stream-bar", stream === undefined ? "…" : formatMillis(stream), stream / longest);
  byId("verdict").textContent = stream === undefined ? "Both run the same Java code." : verdict(device, stream);
}

function verdict(device, stream) {
  const ratio = (Math.max(device, stream) / Math.min(device, stream)).toFixed(1);
  return `The ${device <= stream ? "device" : "JVM"} was ${ratio} times as fast, on the same Java code.`;
}

async function denoise(loadPhoto) {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  byId("error").hidden = true;
  try {
    const photo = await loadPhoto(signal);
    const device = await filter(photo, "denoise", signal, "Filtering on the device…");
    showComparison(photo, device.picture);
    showTimes(device.millis);
    const stream = await filter(photo, "denoise?stream=true", signal, "Filtering on the JVM, for comparison…");
    showTimes(device.millis, stream.millis);
    showStatus(`Done: ${photo.name}, filtered for noise of ${device.noise} levels. Drag to compare.`);
  } catch (failure) {
    if (!signal.aborted) {
      showStatus("");
      byId("error").textContent = failure.message;
      byId("error").hidden = false;
    }
  }
}

async function generatedPhoto(signal) {
  const request = await send("GET", "generated-photo", null, signal, "Generating a photo…");
  return new File([request.response], "generated.png", { type: "image/png" });
}

function denoiseFirstOf([file]) {
  if (file) {
    denoise(() => file);
  }
}

byId("generate").onclick = () => denoise(generatedPhoto);
byId("file").onchange = ({ target }) => {
  denoiseFirstOf(target.files);
  // So that choosing the same file again counts as a change.
  target.value = "";
};
byId("split").oninput = ({ target }) => byId("compare").style.setProperty("--split", `${target.value}%`);

document.ondragover = (drag) => {
  drag.preventDefault();
  document.body.classList.add("dragging");
};
document.ondragleave = () => document.body.classList.remove("dragging");
document.ondrop = (drop) => {
  drop.preventDefault();
  document.body.classList.remove("dragging");
  denoiseFirstOf(drop.dataTransfer.files);
};
