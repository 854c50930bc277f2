const HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@/;

type Side = 'before' | 'after';
type Sides<Value> = Record<Side, Value>;

const SIDES_OF: Readonly<Record<string, readonly Side[]>> = {
  '-': ['before'],
  '+': ['after'],
  ' ': ['after', 'before'],
};

/**
 * Hunks whose lines are taken from the cleaned text of each side. Cleaning the patch itself would miss secrets, since
 * it mixes two versions of the file and puts a sign before each line.
 */
export async function cleanedHunks(
  hunks: string,
  whole: Partial<Sides<string>>,
  clean: (text: string) => Promise<string>,
): Promise<string> {
  const shown: Sides<string[]> = { before: [], after: [] };
  const next: Sides<number> = { before: 0, after: 0 };
  const rows = hunks.split('\n').flatMap((line) => {
    const header = HEADER.exec(line);
    if (header) {
      if (whole.before !== undefined) next.before = Number(header[1]) - 1;
      if (whole.after !== undefined) next.after = Number(header[2]) - 1;
      // Git repeats a line from above the hunk after the header, and that line has not been cleaned.
      return { sign: header[0], raw: '', places: [] };
    }
    const sign = line.charAt(0);
    const places = SIDES_OF[sign]?.map((side) => {
      shown[side].push(line.slice(1));
      return { side, at: next[side]++ };
    });
    return places ? { sign, raw: line.slice(1).replaceAll('\r', ''), places } : [];
  });

  // Git ends lines at LF only, so a stray CR must not become a line break.
  const linesOn = async (side: Side): Promise<string[]> =>
    (await clean((whole[side] ?? shown[side].join('\n')).replaceAll('\r', ''))).split('\n');
  const lines = { before: await linesOn('before'), after: await linesOn('after') };
  return rows
    .map(({ sign, raw, places }) => {
      // A line that both sides share may be a secret on only one of them.
      const readings = places.map(({ side, at }) => lines[side][at] ?? '');
      return sign + (readings.find((text) => text !== raw) ?? raw);
    })
    .join('\n');
}
