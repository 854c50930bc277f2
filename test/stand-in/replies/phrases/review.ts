import type { Cue, Phrasebook } from '../phrasebook';

const RULE = 'We sign each body with HMAC-SHA256, using one key for each shop.';

/** The stand-in knows one conflict: a signature that is no HMAC, against the sample's third ADR. */
function conflictIn({ prompt, key }: Cue) {
  const [, path, record = ''] =
    new RegExp(`^### ${key}: .* \\((.+?)\\)\\n([^]*?)(?=^##+ D\\d|^## The change)`, 'm').exec(prompt) ?? [];
  const added = /^(\d+) \+ (.*signature = (?!createHmac).*)$/m.exec(prompt);
  if (!added || !record.includes(RULE)) return undefined;
  const file = [...prompt.slice(0, added.index).matchAll(/^### (\S+)/gm)].at(-1)?.[1];
  return {
    rule: { path, line: 1, text: RULE },
    change: { path: file, line: Number(added[1]), text: added[2] },
    message: 'This signs every webhook with one Ed25519 key, where the record requires HMAC with a key for each shop.',
    alternative: 'Sign webhooks with one Ed25519 key',
  };
}

export const REVIEW: Phrasebook = {
  'assessments.decisions.*': (cue) => {
    const conflict = conflictIn(cue);
    return conflict
      ? {
          why: 'The change replaces the signature that the record chose.',
          finding: 'goes against it',
          conflicts: [conflict],
        }
      : { why: 'The change touches nothing that this record decides.', finding: 'does not bear', conflicts: [] };
  },
  'defence.why':
    'I find none. The record allows no exception, and shops that check the HMAC would refuse these webhooks.',
  'defence.quotes': 0,
  'defence.outcome': 'the conflict stands',
};
