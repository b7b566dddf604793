// Draws a scene's map. A cell is one unit across.

// How far apart rows of hexes are, and how far a hex's points are from its centre.
const HEX_ROW = Math.sqrt(3) / 2;
const HEX_POINT = 1 / Math.sqrt(3);
const PLACE_COLOURS = 5;
// So that colour is not all that tells one terrain from another.
const TERRAIN_SIGNS = { high: "▲", difficult: "∴", water: "≈", fog: "░", cover: "●", hazard: "!" };

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function placeClass(at) {
  return "place-" + (at % PLACE_COLOURS);
}

function centre(board, [x, y]) {
  if (!board.hex) return [x + 0.5, y + 0.5];
  return [x + 0.5 + (y % 2) / 2, y * HEX_ROW + HEX_POINT];
}

function outline(board, cell) {
  const [x, y] = centre(board, cell);
  if (!board.hex) return `M${x - 0.5} ${y - 0.5}h1v1h-1z`;
  const half = HEX_POINT / 2;
  return `M${x} ${y - HEX_POINT}l0.5 ${half}v${HEX_POINT}l-0.5 ${half}l-0.5 ${-half}v${-HEX_POINT}z`;
}

function patch(board, cells, className) {
  return shape("path", { class: className, d: cells.map((cell) => outline(board, cell)).join("") });
}

// Browsers misplace letters that are under a pixel tall, so these are set large and scaled down.
function label([x, y], className, text) {
  return shape("text", { transform: `translate(${x} ${y}) scale(0.025)`, class: className }, text);
}

function columnName(column) {
  const before = Math.floor(column / 26);
  const letter = String.fromCharCode(97 + (column % 26));
  return before ? columnName(before - 1) + letter : letter;
}

function ground(board) {
  const cells = [];
  const labels = [];
  for (let x = 0; x < board.width; x++) {
    labels.push(label([x + 0.5, -0.35], "axis", columnName(x)));
    for (let y = 0; y < board.height; y++) cells.push([x, y]);
  }
  for (let y = 0; y < board.height; y++) {
    labels.push(label([-0.4, centre(board, [0, y])[1]], "axis", y + 1));
  }
  const layers = [patch(board, cells, "grid"), ...labels];
  for (const [kind, held] of Object.entries(board.terrain)) {
    layers.push(patch(board, held, kind));
    if (!TERRAIN_SIGNS[kind]) continue;
    for (const cell of held) layers.push(label(centre(board, cell), "sign", TERRAIN_SIGNS[kind]));
  }
  return shape("g", {}, ...layers);
}

// `below` is how many tokens are already in its cell. It is set off a little from each.
function token(board, each, below) {
  const [left, top] = centre(board, each.cell);
  const offset = (each.span - 1) / 2 + below * 0.22;
  const middle = [left + offset, top + offset];
  const [x, y] = middle;
  const made = shape("g", { class: "token " + sideClass(each.side) });
  if (each.gone) {
    made.append(label(middle, "gone", "✕"));
    return made;
  }
  const radius = each.span / 2 - 0.08;
  if (each.side === "party") made.append(shape("circle", { class: "body", cx: x, cy: y, r: radius }));
  else made.append(shape("rect", { class: "body", x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius, rx: 0.14 }));
  made.append(label(middle, "letter", each.tag));
  if (each.marked) made.append(shape("circle", { class: "mark", cx: x + radius * 0.8, cy: y - radius * 0.8, r: 0.13 }));
  made.classList.toggle("down", each.down);
  made.classList.toggle("active", each.active);
  return made;
}

function drawMap({ board, places, tokens }) {
  const map = byId("map");
  if (!board) {
    map.replaceChildren();
    return;
  }
  const width = board.width + (board.hex ? 0.5 : 0);
  const height = board.hex ? (board.height - 1) * HEX_ROW + 2 * HEX_POINT : board.height;
  map.setAttribute("viewBox", `-0.8 -0.8 ${width + 0.9} ${height + 0.9}`);
  const areas = places.map((place, at) => patch(board, place.cells, (place.aura ? "aura " : "zone ") + placeClass(at)));
  const inCell = {};
  const drawn = [];
  for (const each of [...tokens].sort((a, b) => b.gone - a.gone || b.span - a.span)) {
    const below = inCell[each.cell] || 0;
    drawn.push(token(board, each, Math.min(below, 2)));
    if (!each.gone) inCell[each.cell] = below + 1;
  }
  map.replaceChildren(ground(board), ...areas, ...drawn);
}
