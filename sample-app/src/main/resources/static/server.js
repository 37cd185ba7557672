const PATIENCE_MILLIS = 4000;

/** A request that got no answer. */
export class Outage extends Error {}

/** Fires "answer" whenever the server is seen to be up. */
export const server = new EventTarget();

/** Reads from the actuator, which answers at once unless something is wrong. */
export async function read(path) {
  const response = await send("GET", path, { timeout: PATIENCE_MILLIS });
  return JSON.parse(await response.body.text());
}

async function problemOf({ response, status }) {
  const detail = response?.type.includes("json") ? JSON.parse(await response.text()).detail : null;
  return new Error(detail ?? `The server answered ${status}.`);
}

// XMLHttpRequest, since fetch does not report an upload's progress.
export function send(method, url, { body, signal, onUpload, timeout = 0 } = {}) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const request = new XMLHttpRequest();
    signal?.addEventListener("abort", () => request.abort());
    request.open(method, url);
    request.responseType = "blob";
    request.timeout = timeout;
    request.upload.onprogress = (sent) => onUpload?.(sent.loaded / sent.total);
    request.onabort = () => reject(signal?.reason ?? new Outage("The request was stopped."));
    request.onerror = () => reject(new Outage("The server cannot be reached."));
    request.ontimeout = () => reject(new Outage("The server is not answering. It may be paused or very busy."));
    request.onload = () =>
      request.status === 200
        ? resolve({ body: request.response, header: (name) => request.getResponseHeader(name) })
        : problemOf(request).then(reject, reject);
    request.send(body);
  });
}
