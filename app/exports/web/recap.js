// Steps through a fight that the page holds, as a list of changes from scene to scene.

const recap = JSON.parse(byId("data").textContent);
const STEP_MS = 1400;
// The log shows the lines of so many scenes.
const LOG_SCENES = 60;
const KEY_TONES = ["fall", "critical", "note", "reminder"];

const scenes = [];
let at = 0;
let timer = null;

for (const change of recap.changes) {
  const before = scenes[scenes.length - 1] || { rows: [] };
  const rows = Object.assign([...before.rows], change.rows).slice(0, change.count);
  scenes.push({ ...before, ...change, rows });
}
const lastStep = scenes.length - 1;

function percentAlong(step) {
  return (100 * step) / Math.max(1, lastStep);
}

// Each side's line is the sum of its bars, against the most that the sum ever was.
function healthLine(side) {
  const sums = scenes.map((scene) => {
    const standing = scene.rows.filter((row) => row.side === side && !row.gone);
    return standing.reduce((sum, row) => sum + row.share, 0);
  });
  const peak = Math.max(1, ...sums);
  const points = sums.map((sum, step) => `${percentAlong(step)},${100 - (96 * sum) / peak}`);
  return shape("polyline", { class: sideClass(side), points: points.join(" ") });
}

function upright(step, className) {
  const x = percentAlong(step);
  return shape("line", { class: className, x1: x, x2: x, y1: 0, y2: 100 });
}

function drawChart() {
  const chart = byId("chart");
  chart.setAttribute("viewBox", "0 0 100 102");
  scenes.forEach((scene, step) => {
    if (!scene.round || (step && scene.round === scenes[step - 1].round)) return;
    chart.append(upright(step, "round"));
    const number = element("span", "", String(scene.round));
    number.style.left = percentAlong(step) + "%";
    byId("rounds").append(number);
  });
  const sides = new Set(scenes.flatMap((scene) => scene.rows.map((row) => row.side)));
  chart.append(...[...sides].map(healthLine), upright(0, "cursor"));
  byId("rounds").append(element("small", "", ...[...sides].map((side) => element("b", sideClass(side), side))));
}

function drawMoments() {
  scenes.forEach((scene, step) => {
    const told = scene.lines.filter((line) => KEY_TONES.includes(line.tone));
    if (!told.length) return;
    const button = element("button", "", element("b", "", scene.stage), " ", told.map((line) => line.text).join(" "));
    button.onclick = () => {
      show(step);
      scrollTo(0, 0);
    };
    byId("moments").append(button);
  });
  byId("moments").hidden = !byId("moments").querySelector("button");
}

function drawStory() {
  for (const { heading, text } of recap.highlights) {
    byId("highlights").append(element("p", "", element("b", "", heading), " ", text));
  }
  byId("highlights").hidden = !recap.highlights.length;
  if (recap.summary) {
    const { columns, rows, notes } = recap.summary;
    const row = (tag, cells) => element("tr", "", ...cells.map((cell) => element(tag, "", cell)));
    const table = element("table", "", row("th", columns), ...rows.map((cells) => row("td", cells)));
    byId("summary").append(table, ...notes.map((note) => element("p", "", note)));
    byId("summary").hidden = false;
  }
  byId("credit").textContent = recap.credit + " Made with Fracas.";
}

function show(step) {
  at = Math.max(0, Math.min(lastStep, step));
  const earlier = scenes.slice(Math.max(0, at - LOG_SCENES), at).flatMap((scene) => scene.lines);
  const latest = scenes[at].lines.map((line) => ({ ...line, latest: true }));
  drawScene({ ...scenes[at], title: document.title, lines: [...earlier, ...latest] }, "");
  byId("stage").append(` · ${at + 1} of ${scenes.length}`);
  byId("seek").value = at;
  byId("chart").querySelector(".cursor").replaceWith(upright(at, "cursor"));
  if (timer && at === lastStep) playOrPause();
}

function playOrPause() {
  if (timer) {
    clearInterval(timer);
    timer = null;
  } else {
    if (at === lastStep) show(0);
    timer = setInterval(() => show(at + 1), STEP_MS);
  }
  byId("play").textContent = timer ? "Pause" : "Play";
}

const moves = {
  first: () => show(0),
  back: () => show(at - 1),
  play: playOrPause,
  forward: () => show(at + 1),
  last: () => show(lastStep),
};
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };
for (const [id, move] of Object.entries(moves)) byId(id).onclick = move;
document.onkeydown = (event) => {
  if (event.key in keys && event.target !== byId("seek") && !event.altKey) {
    event.preventDefault();
    moves[keys[event.key]]();
  }
};
byId("seek").max = lastStep;
byId("seek").oninput = () => show(Number(byId("seek").value));
byId("chart").onclick = (event) => {
  const box = byId("chart").getBoundingClientRect();
  show(Math.round((lastStep * (event.clientX - box.left)) / box.width));
};
byId("timeline").hidden = false;
byId("story").hidden = false;
document.body.classList.add("recap");
drawChart();
drawMoments();
drawStory();
show(0);
