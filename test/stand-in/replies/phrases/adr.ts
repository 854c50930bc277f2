import type { Cue, Phrasebook } from '../phrasebook';

// The stand-in cannot write, so it hands each note back in the part of the ADR where it belongs.

function notesIn({ prompt }: Cue, label: RegExp) {
  return [...prompt.matchAll(/^\[(N\d+)\] ([^:\n]+): (.+)$/gm)]
    .filter(([, , name]) => label.test(name!))
    .map(([, id, , text]) => ({ text: text!, from: [id!] }));
}

const copying = (label: RegExp) => (cue: Cue) => notesIn(cue, label);
const ofOption = (label: string) => (cue: Cue) => notesIn(cue, new RegExp(`^${label}option ${cue.key}$`));
const nameIn = (text = '') => text.split('. ', 1)[0]!.replace(/\.$/, '');

export const ADR: Phrasebook = {
  'adr.language': 'en',
  'adr.title': (cue) => {
    const [note] = [...notesIn(cue, /^what was decided/), ...notesIn(cue, /^the question/)];
    return { ...note, text: nameIn(note?.text) };
  },
  'adr.summary': 0,
  'adr.context': (cue) => (cue.prompt.includes("the author's draft:") ? [] : notesIn(cue, /^the problem/)),
  'adr.drivers': copying(/^a requirement/),
  'adr.decision': copying(/^what was decided|^also part/),
  'adr.why': (cue) => [...notesIn(cue, /own reason|still open/), ...notesIn(cue, /^a reason$/).slice(0, 1)],
  'adr.factors': (cue) => notesIn(cue, /^a reason$/).slice(1),
  'adr.options.*.name': (cue) => nameIn(ofOption('')(cue)[0]?.text),
  'adr.options.*.summary': (cue) => ofOption('')(cue)[0]?.text.split('. ').slice(1).join('. ') ?? '',
  'adr.options.*.pros': ofOption('for '),
  'adr.options.*.cons': ofOption('against '),
  'adr.benefits': 0,
  'adr.costs': 0,
  'adr.untested': copying(/^not tested/),
  'adr.revisit': copying(/^a reason to revisit/),
  'adr.passedOver': copying(/^had been recommended/),
  'adr.related': 0,
};
