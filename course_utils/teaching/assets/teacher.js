// Sends clicks, files and camera frames to Python, one request at a time, and shows the panels that come back.

const PIECE_BYTES = 4_000_000;
const SILENCE_MS = 2000;
const LIVE_WIDTH = 448;
const LIVE_PAUSE_MS = 100;

const FRAME = `
<div class="lk lk-live lk-teacher" role="group" aria-label="Teach it" hidden>
  <div data-panel="sources"></div>
  <div class="lk-status" role="status"><progress hidden></progress> <span></span></div>
  <div class="lk-trouble" role="alert" hidden></div>
  <div class="lk-halves">
    <section><div class="lk-heading">1 · Teach it. Click a photo to move or remove it.</div>
      <div data-panel="classes"></div>
      <div data-panel="notes" class="lk-notes lk-warning" role="log" tabindex="0" aria-label="Skipped files"></div>
    </section>
    <section class="lk-try"><div class="lk-heading">2 · Try it</div>
      <div class="lk-bar">
        <button data-action="pick_query">Try a photo</button> <button data-action="camera">Camera on</button>
      </div>
      <div class="lk-viewer"><div data-panel="query"></div><video muted playsinline hidden></video></div>
      <div data-panel="answer"></div>
      <div class="lk-settings">
        <label class="lk-control">k <input type="range" name="k" aria-label="k" min="1" max="15"><output></output></label>
        <label class="lk-control">centring
          <input type="range" name="centre" aria-label="centring" min="0" max="1" step="0.05"><output></output></label>
        <label class="lk-control"><input type="checkbox" name="reject"> may say “none of these”</label>
      </div>
    </section>
  </div>
  <div class="lk-heading">3 · Can you trust it?</div>
  <div data-panel="audit"></div>
  <div class="lk-heading">4 · Take it with you</div>
  <div class="lk-bar">
    <button data-action="keep" data-given='{"kind": "classifier"}'>Save classifier</button>
    <button data-action="keep" data-given='{"kind": "page"}'>Export web page</button>
    <button data-action="keep" data-given='{"kind": "graph"}'>Export ONNX</button>
    <label class="lk-control"><input type="checkbox" name="with_photos"> include small copies of the photos</label>
  </div>
  <div data-panel="saved" aria-live="polite"></div>
</div>`;

async function* filesIn(entry) {
  if (entry.isFile) {
    yield { path: entry.fullPath.slice(1), file: await new Promise((...ends) => entry.file(...ends)) };
    return;
  }
  const reader = entry.createReader();
  for (let batch; (batch = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const child of batch) yield* filesIn(child);
  }
}

async function droppedFiles({ items }) {
  const dropped = [...items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const found = [];
  for (const [entry, file] of dropped) {
    if (entry?.isDirectory) for await (const each of filesIn(entry)) found.push(each);
    else if (file) found.push({ path: file.name, file });
  }
  return found;
}

function pickFiles(options, use) {
  const input = Object.assign(document.createElement("input"), { type: "file", ...options });
  input.onchange = () => use([...input.files].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
  input.click();
}

function render({ model, el }) {
  el.innerHTML = FRAME;
  const find = (selector) => el.querySelector(selector);
  const [root, video, bar, trouble] = [".lk-teacher", "video", "progress", ".lk-trouble"].map(find);
  const [k, centre, reject, withPhotos] = ["k", "centre", "reject", "with_photos"].map((name) => find(`[name=${name}]`));
  let queue = Promise.resolve();
  let waiting, watchdog, largest, settingsQueued;

  function status(text, done, total) {
    find(".lk-status span").textContent = text;
    Object.assign(bar, { hidden: !total, max: total ?? 1, value: done ?? 0 });
  }

  function complain(text) {
    trouble.hidden = false;
    if (!trouble.textContent.includes(text)) trouble.textContent += `${text}\n`;
    trouble.scrollIntoView({ block: "nearest" });
  }

  function showSettings() {
    k.nextElementSibling.value = k.value;
    centre.nextElementSibling.value = centre.valueAsNumber.toFixed(2);
  }

  function draw(panels) {
    for (const [name, html] of Object.entries(panels)) {
      const panel = find(`[data-panel=${name}]`);
      const focused = panel.contains(document.activeElement) && document.activeElement.dataset;
      panel.innerHTML = html;
      if (!focused) continue;
      const same = ({ dataset }) => dataset.action === focused.action && dataset.given === focused.given;
      // Focus must stay inside, or the next key would be one of JupyterLab's commands.
      ([...panel.querySelectorAll("[data-action]")].find(same) ?? root).focus({ preventScroll: true });
    }
  }

  function receive({ id, panels, error, done, total, ...rest }) {
    clearTimeout(watchdog);
    if (total) return status(`Reading photo ${done} of ${total}`, done, total);
    if (panels) draw(panels);
    if (id !== waiting?.id) return;
    if (error) complain(error);
    waiting.resolve({ error, ...rest });
  }

  function ask(action, given = {}, options = {}, buffers = []) {
    watchdog = setTimeout(status, SILENCE_MS, "Python is working. If it was restarted, run this cell again.");
    return new Promise((resolve) => {
      waiting = { id: Math.random(), resolve };
      model.send({ id: waiting.id, action, given, ...options }, undefined, buffers);
    });
  }

  function inTurn(job) {
    queue = queue.then(job).catch((error) => complain(error.message));
    return (queue = queue.then(() => status("")));
  }

  function afresh(job) {
    return inTurn(async () => {
      Object.assign(trouble, { hidden: true, textContent: "" });
      await ask("forget_notes", {}, { more: true });
      await job();
    });
  }

  async function upload(file, action, given, more = false) {
    if (file.size > largest) return complain(`Skipped ${file.name}: it is larger than the limit of ${largest / 1e6} MB.`);
    for (let start = 0; !start || start < file.size; start += PIECE_BYTES) {
      const piece = await file.slice(start, start + PIECE_BYTES).arrayBuffer().catch(() => null);
      if (!piece) return complain(`Skipped ${file.name}: the browser could not read it.`);
      await ask("piece", { start }, { more: true }, [piece]);
    }
    return ask(action, given, { upload: true, more });
  }

  function addFiles(files, label) {
    afresh(async () => {
      for (const [done, { path, file }] of files.entries()) {
        status(`Adding photo ${done + 1} of ${files.length}`, done, files.length);
        await upload(file, "add_from_folder", { path, label }, true);
      }
      await ask("draw");
    });
  }

  function tryFiles([first]) {
    stopCamera();
    if (first) afresh(() => upload(first.file, "try_file", { name: first.file.name }));
  }

  function frame(width) {
    const canvas = document.createElement("canvas");
    Object.assign(canvas, { width, height: (width * video.videoHeight) / video.videoWidth });
    canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
    return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.92));
  }

  function showCamera(stream) {
    Object.assign(video, { srcObject: stream, hidden: !stream });
    root.classList.toggle("lk-filming", Boolean(stream));
    find("[data-action=camera]").textContent = stream ? "Camera off" : "Camera on";
  }

  function stopCamera() {
    video.srcObject?.getTracks().forEach((track) => track.stop());
    showCamera(null);
  }

  async function startCamera() {
    if (video.srcObject) return;
    if (!navigator.mediaDevices) throw new Error("Browsers allow the camera only on localhost or an https address.");
    const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment" } }).catch((error) => {
      throw new Error(`The camera did not start (${error.message}). Is it allowed for this page, and not in use?`);
    });
    showCamera(stream);
    await video.play();
    watch(stream);
  }

  async function watch(stream) {
    while (video.srcObject === stream) {
      await inTurn(async () => {
        if (video.srcObject !== stream) return;
        const { error } = await upload(await frame(LIVE_WIDTH), "try_file", { name: "camera.jpg" });
        if (error || !el.isConnected) stopCamera();
      });
      await new Promise((resolve) => setTimeout(resolve, LIVE_PAUSE_MS));
    }
  }

  const inBrowser = {
    pick_photos: ({ label }) => pickFiles({ multiple: true }, (files) => addFiles(files, label)),
    pick_folder: () => pickFiles({ webkitdirectory: true }, addFiles),
    pick_query: () => pickFiles({}, tryFiles),
    camera: () => (video.srcObject ? stopCamera() : afresh(startCamera)),
    keep: ({ kind }) => afresh(() => ask("save", { kind, with_photos: withPhotos.checked })),
    snap: ({ label }) =>
      afresh(async () => {
        // The first press only shows the picture, so that nobody is photographed by surprise.
        if (!video.srcObject) return startCamera();
        await upload(await frame(video.videoWidth), "add_file", { label, name: "camera.jpg" });
      }),
  };

  function act({ dataset }, extra) {
    const given = { ...JSON.parse(dataset.given ?? "{}"), ...extra };
    if (dataset.action in inBrowser) inBrowser[dataset.action](given);
    else afresh(() => ask(dataset.action, given));
  }

  // A panel that is redrawn between press and release would swallow the click, so requests wait.
  root.addEventListener("pointerdown", ({ target }) => {
    if (!target.closest("button")) return;
    const released = new Promise((resolve) => {
      addEventListener("pointerup", resolve, { once: true, capture: true });
      setTimeout(resolve, SILENCE_MS);
    });
    queue = queue.then(() => released);
  });
  root.addEventListener("click", ({ target }) => target.closest("button") && act(target.closest("button")));
  root.addEventListener("change", ({ target }) => {
    if (!target.dataset.action) return;
    act(target, { value: target.value });
    // Until Python agrees, show what it last said.
    target.value = target.defaultValue ?? "";
  });
  find(".lk-settings").addEventListener("input", () => {
    showSettings();
    settingsQueued ??= inTurn(async () => {
      settingsQueued = undefined;
      const given = { k: k.valueAsNumber, centre: centre.valueAsNumber, reject: reject.checked };
      await ask("settings", given);
      root.dataset.settings = JSON.stringify(given);
    });
  });
  root.addEventListener("keydown", (event) => event.key !== "Tab" && event.stopPropagation());
  root.addEventListener("dragover", (event) => {
    event.preventDefault();
    event.stopPropagation();
  });
  root.addEventListener("drop", async (event) => {
    event.preventDefault();
    event.stopPropagation();
    const [onTry, onClass] = [".lk-try", ".lk-class"].map((selector) => event.target.closest(selector));
    const files = await droppedFiles(event.dataTransfer);
    if (onTry) tryFiles(files);
    else addFiles(files, onClass?.dataset.label);
  });
  root.tabIndex = -1;
  root.dataset.lmSuppressShortcuts = true;

  model.on("msg:custom", receive);
  inTurn(async () => {
    const { settings, ...limits } = await ask("open");
    largest = limits.largest;
    [k.value, centre.value, reject.checked] = [settings.k, settings.centre, settings.reject];
    showSettings();
    // Without a kernel this is never reached, and the note below the widget stays in its place.
    root.hidden = false;
    el.append(Object.assign(document.createElement("style"), { textContent: ".lk-asleep { display: none; }" }));
  });
  return () => {
    model.off("msg:custom", receive);
    clearTimeout(watchdog);
    stopCamera();
  };
}

export default { render };
