import type { PhaseName } from '../../domain/journal/events';

/** A phase that comes again in each round or pass. The first time, it has no number. */
export function repeated({ key, title }: PhaseName, unit: 'round' | 'pass', number: number): PhaseName {
  return number === 1 ? { key, title } : { key: `${key}-${unit}-${number}`, title: `${title}, ${unit} ${number}` };
}
