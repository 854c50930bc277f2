import { BULLET } from '../document/markup';
import { bodySections, childrenOf, type Outline } from '../document/outline';

/** How a team sets out its text, beyond its headings and metadata. */
export interface Habits {
  /** Breaks the long lines of a block of markup, if the team does. */
  wrap(block: string): string;
  /** What stands before an option's name in its heading, such as "Option 2: ". Undefined if options get no heading. */
  readonly optionHeading?: (index: number) => string;
}

const WIDTHS = [72, 80, 100, 120];
/** Fewer long lines than this show no habit. */
const LEAST_LINES = 6;

export function habitsOf(records: readonly Outline[]): Habits {
  const width = widthOf(records);
  return {
    wrap: (block) => (width === undefined || IS_VERBATIM.test(block) ? block : wrapped(block, width)),
    optionHeading: optionHeadingOf(records),
  };
}

/** The width that nine in ten long lines of prose keep within, if the team breaks its sentences there. */
function widthOf(records: readonly Outline[]): number | undefined {
  const long = records.flatMap(({ prose }) =>
    prose.filter((line) => line.length > 55 && !/\||https?:|^[#=]/.test(line)),
  );
  const broken = long.filter((line) => !/[.:?!。]\W*$/.test(line));
  if (broken.length < LEAST_LINES || broken.length < long.length / 2) return undefined;
  return WIDTHS.find((width) => long.filter(({ length }) => length <= width).length >= long.length * 0.9);
}

/** A heading or a code block. */
const IS_VERBATIM = /^(?:[#=]|```|\.{4}|::)|\n[^\w\s]{3,}$/;
/** A word, or a link or code span with the spaces in it. */
const WORD = /(?:\\.|`+[^`]*`+|\[(?:\\.|[^\]\\])*\]|\S)+/g;
/** At the start of a line, anything else could be read as a list, a heading or a label. */
const MAY_START_LINE = /^(?:[\p{L}("]|`[^`]|\d+$)(?!.*:$)(?![.)]$)/u;

function wrapped(block: string, width: number): string {
  const wrapLine = (line: string): string => {
    const marker = BULLET.exec(line)?.[0] ?? '';
    const [first = '', ...words] = line.slice(marker.length).match(WORD) ?? [];
    const runs = [first];
    for (const word of words) runs.push(MAY_START_LINE.test(word) ? word : `${runs.pop()} ${word}`);
    const lines = [marker + runs.shift()];
    for (const run of runs) {
      const fits = `${lines.at(-1)} ${run}`.length <= width;
      lines.push(fits ? `${lines.pop()} ${run}` : ' '.repeat(marker.length) + run);
    }
    return lines.join('\n');
  };
  return block.split('\n').map(wrapLine).join('\n');
}

function optionHeadingOf(records: readonly Outline[]): Habits['optionHeading'] {
  const firstHeadings = records.flatMap((outline) => {
    const sections = bodySections(outline).filter(({ topic }) => topic === 'options' || topic === 'comparison');
    return sections.length > 0 ? [sections.flatMap((section) => childrenOf(outline, section))[0]?.heading] : [];
  });
  const headings = firstHeadings.filter((heading) => heading !== undefined);
  if (headings.length === 0 || headings.length < firstHeadings.length / 2) return undefined;
  const labels = headings.map((heading) => /^(\p{L}{1,12} )([1A])([.:)] | [-–—] )/u.exec(heading));
  const [, word = '', count, mark = ''] = labels.find(Boolean) ?? [];
  if (labels.filter(Boolean).length <= labels.length / 2) return () => '';
  return (index) => word + (count === 'A' ? String.fromCharCode(65 + index) : index + 1) + mark;
}
