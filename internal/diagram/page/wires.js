// The lines on the map. Flows run in the margins, imports on the left and breaches on
// the right, so they never cross a band. All flows into one band share a lane.

/** Lengths in pixels. The stub is the room between a band and the first lane. */
const wiring = { firstPort: 24, portGap: 22, stub: 62, laneGap: 14, lanesWidth: 130, corner: 9 };

/** The plan of one margin. */
class Margin {
  /** @type {Map<number, number>} The lane that leads to each band. */ lanes = new Map();

  /** @param {'imports' | 'breaches'} kind */
  constructor(kind) {
    this.kind = kind;
    this.outward = kind === 'imports' ? -1 : 1;
    this.flows = [...flows[kind].values()];
    const laneCount = this.assignLanes();
    this.laneGap = Math.min(wiring.laneGap, wiring.lanesWidth / laneCount);
    this.width = laneCount && wiring.stub + laneCount * this.laneGap;
    /** For each band, the bands that its ports lead to, from the top. Its own number stands for the way in. */
    this.ports = roots.map((_, band) =>
      [...new Set(this.flows.filter(({ from, to }) => from === band || to === band).map(({ to }) => to))].sort((a, b) => a - b));
  }

  /** Gives short runs the inner lanes, reusing a lane where runs do not meet. Returns the number of lanes. */
  assignLanes() {
    const runs = [...Map.groupBy(this.flows, (flow) => flow.to)].map(([to, list]) => {
      const ends = [to, ...list.map((flow) => flow.from)];
      return { to, top: Math.min(...ends), bottom: Math.max(...ends) };
    });
    /** @type {(typeof runs)[]} */
    const lanes = [];
    for (const run of runs.sort((a, b) => a.bottom - a.top - (b.bottom - b.top))) {
      const free = lanes.findIndex((lane) => lane.every((other) => other.bottom < run.top || other.top > run.bottom));
      const lane = free < 0 ? lanes.push([]) - 1 : free;
      lanes[lane].push(run);
      this.lanes.set(run.to, lane);
    }
    return lanes.length;
  }

  /** Returns how far below a band's top its port lies. @param {number} band @param {number} to */
  port(band, to) {
    return wiring.firstPort + this.ports[band].indexOf(to) * wiring.portGap;
  }

  /** Returns the link that stands where a flow leaves its band. @param {Flow} flow */
  label(flow) {
    const amount = this.kind === 'imports' ? count(flow.edges.length, 'import') : count(flow.findings.length, 'breach', 'breaches');
    const title = `${amount} from ${bandName(flow.from)} to ${bandName(flow.to)}`;
    const href = address(this.kind, `${flow.from}/${flow.to}`);
    const label = html('a', { class: `port ${this.kind} ${flowClasses(flow)}`, href, title, 'aria-label': title, 'data-key': href },
      digits(flow.edges.length + flow.findings.length));
    label.style.top = `${this.port(flow.from, flow.to)}px`;
    return label;
  }

  /** @param {Flow} flow @param {HTMLElement[]} bands */
  wire(flow, bands) {
    const { outward } = this;
    const [from, to] = [bands[flow.from], bands[flow.to]];
    const edge = from.offsetLeft + (outward > 0 ? from.offsetWidth : 0);
    const lane = edge + outward * (wiring.stub + (this.lanes.get(flow.to) ?? 0) * this.laneGap);
    const [start, end] = [from.offsetTop + this.port(flow.from, flow.to), to.offsetTop + this.port(flow.to, flow.to)];
    const [turn, bend] = [lane - outward * wiring.corner, Math.sign(end - start) * wiring.corner];
    const line = `M${edge} ${start}H${turn}Q${lane} ${start} ${lane} ${start + bend}V${end - bend}Q${lane} ${end} ${turn} ${end}H${edge + outward * 9}`;
    const thickness = 1.5 + Math.min(2, Math.log10(flow.edges.length + flow.findings.length) * 0.7);
    return svg('g', { class: `wire ${this.kind} ${flowClasses(flow)}` },
      svg('path', { d: line, 'stroke-width': thickness }), arrowhead(edge + outward, end, outward > 0 ? 180 : 0));
  }
}

const margins = [new Margin('imports'), new Margin('breaches')];

/** Reports whether a flow belongs to the selection, or there is none. @param {Flow} flow */
function isInFocus(flow) {
  const { finding, flow: selected } = state.selected;
  return finding ? flow.findings.includes(finding) : !selected || selected === flow;
}

/** @param {Flow} flow */
const flowClasses = (flow) => classes(gravest(flow.findings) ?? hueOf(flow.to), !isInFocus(flow) && 'faded');

/** @type {(x: number, y: number, degrees: number) => SVGElement} */
const arrowhead = (x, y, degrees) => svg('path', { class: 'head', d: 'M0 0l-10 -5.5v11z', transform: `translate(${x} ${y}) rotate(${degrees})` });

/** Gives bands their flows' labels, and the room for them. @param {HTMLElement[]} bands */
function addPorts(bands) {
  bands.forEach((band, index) => {
    const ports = Math.max(...margins.map((margin) => margin.ports[index].length));
    band.style.minHeight = `${2 * wiring.firstPort + (ports - 1) * wiring.portGap}px`;
  });
  for (const margin of margins) {
    for (const flow of margin.flows) bands[flow.from].append(margin.label(flow));
  }
}

/** Draws one link of a chain, from tile to tile. @param {DOMRect} from @param {DOMRect} to */
function chainLink(from, to) {
  const [startX, endX] = [from.x + from.width / 2, to.x + to.width / 2];
  const level = Math.abs(from.y - to.y) < from.height;
  const downward = to.y > from.y && !level;
  // Links leave a little to the right of the middle and arrive to its left, so that two never share a point.
  const start = { x: startX + 14, y: downward || level ? from.bottom : from.top };
  const end = { x: endX - 14, y: downward ? to.top : to.bottom };
  const pull = level ? 26 : Math.max(18, Math.abs(end.y - start.y) / 2);
  const [leave, arrive] = [downward || level ? 1 : -1, downward ? -1 : 1];
  const line = `M${start.x} ${start.y}C${start.x} ${start.y + leave * pull} ${end.x} ${end.y + arrive * pull} ${end.x} ${end.y + arrive * 8}`;
  return svg('g', { class: `wire link ${state.selected.finding?.severity}` },
    svg('path', { class: 'halo', d: line }), svg('path', { d: line }), arrowhead(end.x, end.y, downward ? 90 : -90));
}

/** Measures the bands as they are laid out now, and draws every line over them. */
function drawWires() {
  const canvas = byId('canvas');
  const origin = canvas.getBoundingClientRect();
  const bands = /** @type {HTMLElement[]} */ ([...canvas.querySelectorAll('.band')]);
  const chain = (state.selected.finding ? selectedEntries() : [])
    .filter((entry, index, all) => entry !== all[index - 1])
    .flatMap((entry) => fileTiles.get(entry)?.getBoundingClientRect() ?? [])
    .map(({ x, y, width, height }) => new DOMRect(x - origin.x, y - origin.y, width, height));
  const wires = [false, true].flatMap((focused) => margins.flatMap((margin) =>
    margin.flows.filter((flow) => isInFocus(flow) === focused).map((flow) => margin.wire(flow, bands))));
  canvas.querySelector('.wires')?.remove();
  canvas.append(svg('svg', { class: 'wires', 'aria-hidden': true }, ...wires, ...chain.slice(1).map((to, index) => chainLink(chain[index], to))));
}
