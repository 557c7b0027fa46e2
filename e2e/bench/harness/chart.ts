import { comparison, limitOf, resultOf, type Figures, type Row } from './rows.ts';

const width = 900;
const rowHeight = 20;
const top = 64;
/** Where a bar starts, at "the same as the peer", and how long it is for each tenfold. */
const [middle, perTenfold] = [480, 120];
const colors = { met: '#1a7f37', missed: '#cf222e', '': '#6e7781' };

const escape = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const text = (x: number, y: number, words: string, more = ''): string =>
  `<text x="${x}" y="${y}"${more}>${escape(words)}</text>`;
const xOf = (timesLess: number): number =>
  Math.round(middle + perTenfold * Math.min(2.5, Math.max(-1.2, Math.log10(timesLess))));

function bar(row: Row, [name, peer]: NonNullable<Row['peer']>, y: number): string[] {
  const end = xOf(peer / row.engine);
  const limit = limitOf(row);
  const result = resultOf(row);
  const size = `x="${Math.min(middle, end)}" y="${y - 11}" width="${Math.abs(end - middle) || 1}" height="14"`;
  const mark = limit === undefined ? middle : xOf(peer / limit);
  return [
    text(28, y, name),
    `<rect ${size} fill="${colors[result]}"/>`,
    ...(limit === undefined ? [] : [`<path d="M${mark} ${y - 13}v18" stroke="#000" stroke-width="2"/>`]),
    text(Math.max(middle, end, mark) + 8, y, `${comparison(row)}${result && `, ${result}`}`),
  ];
}

/** A bar for each time that is set against another, on a logarithmic scale. */
export function toChart(all: readonly Figures[]): string {
  const parts: string[] = [];
  let y = top;
  let work = '';
  for (const row of all.flatMap(({ rows }) => rows)) {
    if (!row.peer || (row.unit !== undefined && row.unit !== 'ms' && row.unit !== 'ns')) continue;
    if (row.work !== work) parts.push(text(12, (y += rowHeight + 4), (work = row.work), ' font-weight="bold"'));
    parts.push(...bar(row, row.peer, (y += rowHeight)));
  }
  const scale = Object.entries({ '10× more': 0.1, 'the same': 1, '10× less': 10, '100× less': 100 }).flatMap(
    ([label, times]) => [
      `<path d="M${xOf(times)} ${top}V${y + 8}" stroke="#d0d7de"/>`,
      text(xOf(times), top - 6, label, ' text-anchor="middle"'),
    ],
  );
  const setups = [...new Set(all.map(({ hardware, browser, renderer }) => `${hardware}; ${browser}; ${renderer}`))];
  const footer = setups.map((setup, line) => text(12, y + 36 + line * 16, setup, ' fill="#57606a" font-size="11"'));
  const height = y + 36 + setups.length * 16;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="13">`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    text(
      12,
      26,
      "Triptych's time against others'. Further right is better; a black mark is a target.",
      ' font-size="15"',
    ),
    ...scale,
    ...parts,
    ...footer,
    '</svg>\n',
  ].join('\n');
}
