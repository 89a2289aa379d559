// The map's bands, and the files and folders in them.

/** How many children are drawn at first: by a band, an opened folder, and a folder on the way to a chain. */
const tileLimits = { band: 11, opened: 23, passed: 2 };

/**
 * What sets some tiles apart in one drawing.
 * @typedef {object} Emphasis
 * @property {Entry[]} chosen The selected entries; for a finding, in the order of its chain.
 * @property {Set<Entry>} revealed Those, and the folders above them.
 * @property {Map<Entry, number>} used Imports from the selection.
 * @property {Map<Entry, number>} using Imports of the selection.
 * @property {Map<Entry, number> | undefined} matched Files that match the search.
 */

/** @type {Map<Entry, HTMLElement>} The files drawn last, for the wires to find. */
const fileTiles = new Map();

/** Counts entries at each folder above them, too. @param {Entry[]} list */
function countUpward(list) {
  /** @type {Map<Entry, number>} */
  const totals = new Map();
  for (const entry of list.flatMap((one) => one.lineage())) totals.set(entry, (totals.get(entry) ?? 0) + 1);
  return totals;
}

/** @returns {Emphasis} */
function emphasize() {
  const { entry, flow } = state.selected;
  const { outgoing, incoming } = entry ? edgesAcross(entry) : { outgoing: flow?.edges ?? [], incoming: flow?.edges ?? [] };
  const chosen = selectedEntries();
  return {
    chosen,
    revealed: new Set(chosen.flatMap((one) => one.lineage())),
    used: countUpward(outgoing.map((edge) => edge.to)),
    using: countUpward(incoming.map((edge) => edge.from)),
    matched: isSearching() ? countUpward(search().files) : undefined,
  };
}

function drawBands() {
  const emphasis = emphasize();
  fileTiles.clear();
  return roots.map((root) => drawBand(root, emphasis));
}

/** @param {Entry} root @param {Emphasis} emphasis */
function drawBand(root, emphasis) {
  const { kind } = data.bands[root.band];
  const name = bandName(root.band);
  const aside = state.selected.finding && emphasis.chosen.length > 0 && !emphasis.revealed.has(root);
  return html('section', { class: classes('band', hueOf(root.band), aside && 'aside'), 'aria-label': name },
    html('a', { class: 'band-head', href: address('path', root.id), 'data-key': root.id },
      !name.endsWith(' code') && span('kind', kind === 'undeclared' ? 'folder' : kind),
      html('h2', {}, name.endsWith(' code') ? sentence(name) : name),
      span('path', root.path === name ? '' : root.path),
      span('size', count(root.size, 'file')),
      findingBadge(root.findings)),
    // On a long map, only the bands of a chain stay open, so that all of it is in sight.
    !(aside && roots.length > 4) && drawChildren(root, emphasis, state.selected.finding && !aside ? 5 : tileLimits.band));
}

/** Returns the class that colours a band. @param {number} band */
function hueOf(band) {
  const { kind } = data.bands[band];
  return `hue-${kind === 'layer' && band === 0 ? 'top' : kind}`;
}

/** Draws the children that matter most, in the order of their names. @type {(folder: Entry, emphasis: Emphasis, limit: number) => HTMLElement} */
function drawChildren(folder, emphasis, limit) {
  const { revealed, matched } = emphasis;
  const pinned = (/** @type {Entry} */ entry) => Number(revealed.has(entry) || state.opened.has(entry));
  const matches = (/** @type {Entry} */ entry) => matched?.get(entry) ?? 0;
  const ranked = [...folder.children.values()].sort((a, b) =>
    pinned(b) - pinned(a) || matches(b) - matches(a) || b.findings.length - a.findings.length || b.size - a.size);
  let shown = Math.max(state.limits.get(folder) ?? limit, ranked.filter(pinned).length);
  if (shown === ranked.length - 1) shown++; // the last takes no more room than the button would

  const tiles = ranked.slice(0, shown)
    .sort((a, b) => Number(!!a.file) - Number(!!b.file) || a.name.localeCompare(b.name, 'en'))
    .map((entry) => (entry.file ? drawFile(entry, emphasis) : drawFolder(entry, emphasis)));
  const showMore = () => {
    state.limits.set(folder, shown + 120);
    render();
  };
  return html('div', { class: 'tiles' }, ...tiles,
    shown < ranked.length && button({ class: 'tile more', 'data-key': `more ${folder.id}` }, showMore, `${digits(ranked.length - shown)} more`));
}

/** @param {Entry} entry @param {Emphasis} emphasis */
function drawFile(entry, emphasis) {
  const step = state.selected.finding ? state.selected.finding.steps.findIndex(({ file }) => file === entry.path) : -1;
  const tile = html('a', { ...tileAttributes(entry, emphasis), href: address('path', entry.id) },
    step < 0 ? icon('file') : span('step', String(step + 1)), span('name', entry.name), ...tileBadges(entry, emphasis));
  fileTiles.set(entry, tile);
  return tile;
}

/** @param {Entry} folder @param {Emphasis} emphasis */
function drawFolder(folder, emphasis) {
  const open = state.opened.has(folder) || emphasis.revealed.has(folder);
  const toggle = () => {
    if (open) state.opened.delete(folder);
    else state.opened.add(folder);
    if (!open) go(address('path', folder.id));
    else go(emphasis.revealed.has(folder) ? '#' : location.hash || '#');
  };
  const attributes = { ...tileAttributes(folder, emphasis), 'aria-expanded': open };
  if (!open) return button(attributes, toggle, icon('folder'), span('name', folder.name), ...tileBadges(folder, emphasis));
  return html('div', { class: classes('folder', emphasis.chosen.includes(folder) && 'chosen') },
    button({ ...attributes, class: 'folder-head' }, toggle, icon('down'), span('name', folder.name), span('size', count(folder.size, 'file'))),
    drawChildren(folder, emphasis, state.opened.has(folder) ? tileLimits.opened : tileLimits.passed));
}

/** @param {Entry} entry @param {Emphasis} emphasis */
function tileAttributes(entry, { chosen, matched, used, using }) {
  const isChosen = chosen.includes(entry);
  const faded = matched ? !matched.has(entry) : state.selected.finding && chosen.length > 0 && !isChosen;
  const related = matched?.has(entry) || used.has(entry) || using.has(entry);
  return {
    class: classes('tile', gravest(entry.findings), isChosen && 'chosen', faded && 'faded', related && 'related'),
    title: entry.path,
    'data-key': entry.id,
  };
}

/** @param {Entry} entry @param {Emphasis} emphasis */
function tileBadges(entry, { used, using }) {
  /** @type {(total: number | undefined, mark: string, title: string) => Child} */
  const traffic = (total, mark, title) => !!total && html('span', { class: 'traffic', title }, mark + digits(total));
  const marks = [traffic(used.get(entry), '↘', 'Imports that end here'), traffic(using.get(entry), '↗', 'Imports that start here')];
  return [...marks, !entry.file && !marks.some(Boolean) && span('size', digits(entry.size)), findingBadge(entry.findings)];
}

/** @param {Finding[]} list */
function findingBadge(list) {
  return list.length > 0 && html('span', { class: `badge ${gravest(list)}`, title: count(list.length, 'finding') }, digits(list.length));
}
