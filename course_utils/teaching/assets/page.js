// Hands pixels to the exported graph and shows what it says. All the classifying is in the graph.

const LONGEST_SIDE = 896; // the browser shrinks larger photos this far, and the graph does the rest

const byId = (id) => document.getElementById(id);
const facts = JSON.parse(byId("facts").textContent);
const view = byId("view");
let ort, session, stream;

function embedded(id) {
  const text = atob(byId(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

const moduleAddress = (id) => URL.createObjectURL(new Blob([embedded(id)], { type: "text/javascript" }));

function complain(text) {
  byId("problem").hidden = !text;
  byId("problem").textContent = text;
  if (text) for (const id of ["answer", "reason", "voters"]) byId(id).replaceChildren();
}

function pixelsOf(source, width, height) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  [view.width, view.height] = [width, height].map((length) => Math.ceil(length * scale));
  const context = view.getContext("2d", { willReadFrequently: true });
  Object.assign(context, { fillStyle: "white", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, view.width, view.height);
  context.drawImage(source, 0, 0, view.width, view.height);
  const rgba = context.getImageData(0, 0, view.width, view.height).data;
  const rgb = new Uint8Array((rgba.length / 4) * 3);
  for (let i = 0; i < rgb.length; i++) rgb[i] = rgba[i + ((i / 3) | 0)];
  return new ort.Tensor("uint8", rgb, [view.height, view.width, 3]);
}

function voterCard(row, similarity) {
  const card = document.createElement("li");
  if (facts.thumbnails.length) {
    card.append(Object.assign(new Image(), { src: `data:image/jpeg;base64,${facts.thumbnails[row]}`, alt: "" }));
  }
  card.append(`${facts.labels[row]}: ${similarity.toFixed(2)}`);
  card.dataset.similarity = similarity;
  return card;
}

async function classify(source, width, height) {
  const started = performance.now();
  const { class_number, voters, similarities, votes } = await session.run({ photo: pixelsOf(source, width, height) });
  const winner = Number(class_number.data[0]);
  const answer = facts.classes[winner] ?? facts.noneOfThese;
  // A screen reader speaks each change, so the camera's unchanged answers are left alone.
  if (byId("answer").textContent !== answer) byId("answer").textContent = answer;
  byId("reason").textContent =
    winner < 0
      ? `The nearest example has similarity ${similarities.data[0].toFixed(2)}, and ${facts.minSim.toFixed(2)} is needed.`
      : `${votes.data[winner]} of ${voters.size} votes. A share of votes is not a probability.`;
  byId("voters").replaceChildren(...Array.from(voters.data, (row, i) => voterCard(Number(row), similarities.data[i])));
  view.dataset.milliseconds = performance.now() - started;
  complain("");
}

async function classifyFile(file) {
  stopCamera();
  try {
    const picture = await createImageBitmap(file);
    await classify(picture, picture.width, picture.height);
    picture.close();
  } catch {
    view.width = 0;
    complain(`This browser cannot read ${file.name}. It is damaged, or needs saving as JPEG or PNG first.`);
  }
  view.ariaLabel = file.name;
}

function stopCamera() {
  stream?.getTracks().forEach((track) => track.stop());
  stream = undefined;
  byId("camera").textContent = "Use the camera";
}

async function watchCamera() {
  if (!navigator.mediaDevices) return complain("Browsers allow the camera only for a file, localhost or an https address.");
  try {
    byId("camera").disabled = true;
    const mine = (stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment" } }));
    const video = Object.assign(document.createElement("video"), { srcObject: mine, muted: true, playsInline: true });
    await video.play();
    Object.assign(byId("camera"), { textContent: "Stop the camera", disabled: false });
    while (stream === mine) {
      await classify(video, video.videoWidth, video.videoHeight);
      await new Promise(requestAnimationFrame);
    }
  } catch (error) {
    stopCamera();
    byId("camera").disabled = false;
    complain(`The camera did not work: ${error.message}`);
  }
}

try {
  ort = await import(moduleAddress("library"));
  Object.assign(ort.env.wasm, { numThreads: 1, wasmBinary: embedded("engine") });
  ort.env.wasm.wasmPaths = { mjs: moduleAddress("loader"), wasm: "data:," };
  session = await ort.InferenceSession.create(embedded("graph"));
  byId("choose").onclick = () => byId("file").click();
  byId("file").onchange = ({ target }) => target.files[0] && classifyFile(target.files[0]).then(() => (target.value = ""));
  byId("camera").onclick = () => (stream ? stopCamera() : watchCamera());
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    if (event.dataTransfer.files[0]) classifyFile(event.dataTransfer.files[0]);
  };
  byId("choose").disabled = byId("camera").disabled = false;
  byId("answer").textContent = "";
} catch (error) {
  complain(`This browser could not start the classifier: ${error.message}`);
}
