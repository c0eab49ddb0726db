// Making elements and reading packed data. Text only ever enters a page as text nodes.

const byId = (id) => document.getElementById(id);
const themeColor = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** `name` may end in classes, as in "td.dim". Properties with a dash are attributes. Blank children are left out. */
function element(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-")) made.setAttribute(key, value);
    else made[key] = value;
  }
  made.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return made;
}

function svgElement(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children.flat());
  return made;
}

const swatch = (color) => element("i.swatch", { style: `background: ${color}` });

const shownData = new WeakMap();

/** Fills an element only if `data` has changed, so that play costs little and a click is not lost. */
function refill(parent, data, makeChildren) {
  const text = JSON.stringify(data);
  if (shownData.get(parent) === text) return;
  shownData.set(parent, text);
  parent.replaceChildren(...element("div", {}, makeChildren()).childNodes);
}

/** Shows text beside the pointer, or with no text hides it. The first line is bold. */
function showTip(event, text) {
  const tip = byId("tip");
  tip.hidden = !text;
  if (!text) return;
  tip.textContent = text;
  const [x, y] = [event.clientX + 14, event.clientY + 16];
  tip.style.left = "0";
  tip.style.left = `${x + tip.offsetWidth > innerWidth ? x - 28 - tip.offsetWidth : x}px`;
  tip.style.top = `${y + tip.offsetHeight > innerHeight ? y - 28 - tip.offsetHeight : y}px`;
}

/** Matches a canvas to its size on the screen, and returns a blank context that draws in CSS pixels. */
function sizedContext(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.fillStyle = "#0e1117";
  context.fillRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return context;
}

function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

/** The inverse of `packed` in page/document.py: the plain data, and then a buffer for each track. */
async function unpack(line) {
  const stream = new Response(fromBase64(line)).body.pipeThrough(new DecompressionStream("gzip"));
  const buffer = await new Response(stream).arrayBuffer();
  const parts = [];
  for (let at = 0; at < buffer.byteLength; ) {
    const length = new DataView(buffer).getUint32(at, true);
    parts.push(buffer.slice(at + 4, at + 4 + length));
    at += 4 + 4 * Math.ceil(length / 4);
  }
  return [JSON.parse(new TextDecoder().decode(parts[0])), ...parts.slice(1)];
}

/** The index of the last item whose key is at most `value`, or -1. */
function lastUpTo(items, value, key = (item) => item) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key(items[middle]) <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
