import { isFile, MASK, type Mask } from '../domain/sources/context';
import { oneLine } from '../util/text';

/** For a terminal, whose output may end up in a log: where each mask is, and no value that is still masked. */
export function maskLines(masks: readonly Mask[]): string[] {
  if (masks.length === 0) return [];
  const lines = masks.map((mask) => {
    const { path, line, before, value, lifted } = mask;
    return `  ${oneLine(`${isFile(mask) ? `${path}:${line}` : path}: ${before}${lifted ? `${value} (lifted)` : MASK}`)}`;
  });
  return ['Masked. To send a value that is no secret, add --unmask PATH:LINE or --unmask VALUE.', ...lines];
}
