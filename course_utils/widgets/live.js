// Draws a view's controls, and patches each new frame into the page so that nothing flickers.

const VIEW_WIDTH = 860;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function patchChildren(shown, wanted) {
  const old = [...shown.childNodes];
  const fresh = [...wanted.childNodes];
  old.slice(fresh.length).forEach((node) => node.remove());
  fresh.forEach((node, i) => (old[i] ? patch(old[i], node) : shown.append(node)));
}

function patch(shown, wanted) {
  if (shown.isEqualNode(wanted)) return;
  if (shown.nodeName !== wanted.nodeName || shown.nodeType !== Node.ELEMENT_NODE) {
    shown.replaceWith(wanted);
    return;
  }
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  patchChildren(shown, wanted);
}

function slider({ label, low, high, step }, value, change, hold) {
  const text = (number) => number.toFixed(step < 1 ? 2 : 0);
  const input = element("input", { type: "range", min: low, max: high, step, value, ariaLabel: label });
  const readout = element("span", { className: "lk-readout" }, text(value));
  input.oninput = () => {
    readout.textContent = text(input.valueAsNumber);
    change(input.valueAsNumber);
    hold(true); // Safari does not focus a slider that is clicked
  };
  input.onfocus = () => hold(true);
  input.onblur = () => hold(false);
  return element("label", { className: "lk-control" }, label, input, readout);
}

function choice({ label, options }, value, change) {
  const name = `lk-${Math.random()}`;
  const buttons = options.map((option) => {
    const radio = { type: "radio", name, checked: option === value, onchange: () => change(option) };
    return element("label", {}, element("input", radio), option);
  });
  return element("div", { className: "lk-control", role: "radiogroup", ariaLabel: label }, label, ...buttons);
}

function ticks({ label, options, pictures }, value, change) {
  const boxes = options.map((option) =>
    element("input", { type: "checkbox", value: option, checked: value.includes(option), ariaLabel: option }),
  );
  const cards = boxes.map((box, i) =>
    element("label", { title: options[i] }, element("img", { src: pictures[i], alt: "" }), box),
  );
  const onchange = () => change(boxes.filter((box) => box.checked).map((box) => box.value));
  const group = element("div", { className: "lk-ticks", role: "group", ariaLabel: label, onchange }, ...cards);
  return element("div", {}, element("div", { className: "lk-heading" }, label), group);
}

function render({ model, el }) {
  const { title, controls, still } = model.get("layout_spec");
  const picture = element("div", { className: "lk-picture" });
  const problem = element("div", { className: "lk-problem", role: "alert", hidden: true });

  function report(text) {
    problem.hidden = !text;
    problem.textContent = text ?? "";
    picture.classList.toggle("lk-stale", Boolean(text));
  }

  function draw({ html, error, values }) {
    report(error);
    if (html) patchChildren(picture, element("template", { innerHTML: html }).content);
    picture.dataset.values = JSON.stringify(values);
  }

  const silent = () => report("Python is busy or has been restarted. If this stays, run the cell again.");
  const supply = frameSupply(model, draw, silent);
  const bar = element("div", { className: "lk-controls" });
  // JupyterLab would take these keys for moving between cells.
  bar.addEventListener("keydown", (event) => {
    if (/^(Arrow|Page|Home|End)/.test(event.key)) event.stopPropagation();
  });
  for (const control of controls) {
    const make = control.pictures ? ticks : control.options ? choice : slider;
    const change = (value) => supply.change(control.name, value);
    bar.append(make(control, control.value, change, (held) => supply.hold(held && control)));
  }
  const heading = element("div", { className: "lk-title" }, title);
  const stage = element("div", { className: "lk-stage" }, picture, problem);
  el.append(
    element("style", {}, `.${still} { display: none; }`),
    element("div", { className: "lk lk-live", role: "group", ariaLabel: title }, heading, bar, stage),
  );
  // A view is laid out for one width, and shrinks as a whole in a narrower window.
  const resizing = new ResizeObserver(() => {
    if (stage.clientWidth) picture.style.zoom = Math.min(1, stage.clientWidth / VIEW_WIDTH);
  });
  resizing.observe(stage);
  draw(model.get("frame"));
  return () => {
    supply.close();
    resizing.disconnect();
  };
}

export default { render };
