// Asks Python for one frame at a time, so a drag builds no queue. While the hand rests on a slider,
// it fetches the frames beside the present one, and the next step need not wait for Python.

const SILENCE_MS = 4000;
const STEPS_AHEAD = [1, -1, 2, -2, 3, -3];

function frameSupply(model, show, onSilence) {
  let { values } = model.get("frame");
  let held, asked, watchdog;
  let frames = new Map([[JSON.stringify(values), model.get("frame")]]);

  function wishes() {
    if (!held) return [JSON.stringify(values)];
    const { name, low, high, step } = held;
    return [0, ...STEPS_AHEAD]
      .map((steps) => Number((values[name] + steps * step).toFixed(10)))
      .filter((value) => value >= low && value <= high)
      .map((value) => JSON.stringify({ ...values, [name]: value }));
  }

  function ask() {
    const keys = wishes();
    // Nothing else is kept, because the student's functions may change between visits.
    frames = new Map([...frames].filter(([key]) => keys.includes(key)));
    const key = keys.find((each) => !frames.has(each));
    if (asked || !key) return;
    asked = { key, awaited: key === keys[0] };
    model.send({ key });
  }

  function present(frame) {
    clearTimeout(watchdog);
    watchdog = undefined;
    show(frame);
  }

  function giveUp() {
    asked = watchdog = undefined;
    onSilence();
  }

  function receive({ key, frame }) {
    frames.set(key, frame);
    const answered = asked?.key === key;
    // In a fast drag a frame is out of date when it arrives, but is still newer than the one on show.
    const due = key === JSON.stringify(values) || (answered && asked.awaited);
    if (answered) asked = undefined;
    if (due) present(frame);
    proceed();
  }

  function proceed() {
    if (frames.has(JSON.stringify(values))) {
      requestAnimationFrame(() => setTimeout(ask)); // painting comes first
    } else {
      watchdog ??= setTimeout(giveUp, SILENCE_MS);
      ask();
    }
  }

  model.on("msg:custom", receive);
  return {
    change(name, value) {
      values = { ...values, [name]: value };
      const ready = frames.get(JSON.stringify(values));
      if (ready) present(ready);
      if (ready && asked) asked.awaited = false;
      proceed();
    },
    hold(slider) {
      held = slider;
      proceed();
    },
    close() {
      clearTimeout(watchdog);
      model.off("msg:custom", receive);
    },
  };
}
