import * as z from 'zod';
import type { Field, Setup } from '../../domain/deliberation/brief';
import type { SetupProposal } from '../../engine/protocol';
import type { Role } from '../../engine/roles';
import { prose, several } from '../../engine/steps/reply';
import { choiceField, toggleField } from '../common/fields';
import { givesAway } from './pitch';
import { PRESET_NAMES, PRESETS, type PresetName } from './presets';

export interface Angle extends Role {
  readonly cares: string;
  readonly isWolf: boolean;
}

/** A brief's setup, read and with its defaults filled in. */
export interface DebateSetup {
  readonly subject: string;
  readonly preset: PresetName;
  readonly deep: boolean;
  readonly allFresh: boolean;
  readonly angles: readonly Angle[];
}

const letterAt = (seat: number): string => 'ABC'.charAt(seat);

/** Each preset has its own fields, so that changing the preset brings back its own angles. */
const angleKey = (preset: string, letter: string): string => `${preset}.${letter}`;

const presetField = (setup: Setup): Field => choiceField(setup, 'preset', 'Preset', PRESET_NAMES, 'default');

const prepared = z.object({
  subject: prose(240, 'The subject, for a stranger.'),
  preset: z.enum(PRESET_NAMES),
  angles: several(prose(160, 'What it cares about in this subject.'), [3, 3], "The preset's angles, in order."),
});

export const preparation: SetupProposal<z.infer<typeof prepared>> = {
  schema: prepared,
  instructions(chosen) {
    const names = chosen.preset ? [presetField(chosen).value as PresetName] : PRESET_NAMES;
    const presets = names.map(
      (name) => `${name} (${PRESETS[name].angles.map(([angle]) => angle.toLowerCase()).join(', ')})`,
    );
    return `an outsider will read this part, so use no name, number or detail from the project. Word the subject in general terms, take the preset that suits it, and fit each of its angles to the subject, so that serving any two costs the third. Presets: ${presets.join('; ')}.`;
  },
  setup({ subject, preset, angles }, read) {
    const general = (text = ''): boolean => text.trim() !== '' && !givesAway(text, read);
    const fitted = PRESETS[preset].angles.flatMap(([name], seat) =>
      general(angles[seat]) ? [[angleKey(preset, letterAt(seat)), `${name}: ${angles[seat]}`] as const] : [],
    );
    return { subject: general(subject) ? subject : '', preset, ...Object.fromEntries(fitted) };
  },
};

export function fields(setup: Setup): Field[] {
  const { preset, angles, allFresh } = readSetup(setup);
  const outsider: Field = {
    ...choiceField(setup, 'outsider', 'Lone wolf', ['a', 'b', 'c'], 'c'),
    choices: angles.map(({ id, title }) => ({ value: id.toLowerCase(), label: title })),
    hint: 'Gets only the subject and a one-line pitch.',
  };
  return [
    {
      id: 'subject',
      label: 'Subject',
      kind: 'text',
      value: setup.subject ?? '',
      hint: 'As an outsider will read it: no project details. If blank, they get your question.',
    },
    presetField(setup),
    ...angles.map(({ id, seat, title, cares }): Field => {
      const key = angleKey(preset, id);
      return { id: key, label: `Angle ${seat + 1}`, kind: 'text', value: setup[key] ?? `${title}: ${cares}` };
    }),
    ...(allFresh ? [] : [outsider]),
    toggleField(setup, 'deep', 'Deep', 'A second cross-critique if no two angles agree.'),
    toggleField(setup, 'allFresh', 'All fresh', 'No speaker sees the project; only the synthesis does.'),
  ];
}

export function readSetup(setup: Setup): DebateSetup {
  const preset = presetField(setup).value as PresetName;
  const allFresh = setup.allFresh === 'true';
  const angles = PRESETS[preset].angles.map(([name, line], seat): Angle => {
    const id = letterAt(seat);
    const typed = setup[angleKey(preset, id)]?.trim() || line;
    const [, title = name, cares = typed] = /^([^:]{1,40}):\s*(.*)$/s.exec(typed) ?? [];
    const isWolf = !allFresh && id === (setup.outsider ?? 'c').toUpperCase();
    const fresh = allFresh || isWolf;
    return { id, title, seat, cares, isWolf, tier: fresh ? 'middle' : 'fast', sees: fresh ? 'nothing' : 'research' };
  });
  return {
    subject: setup.subject?.trim() ?? '',
    preset,
    deep: setup.deep === 'true',
    allFresh,
    angles,
  };
}
