import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { startLocalModel } from '../../scripts/local-model';
import { ROOT } from '../../scripts/paths';
import { exitCodeFor, messageOf } from '../../src/cli/errors';
import { settingsFrom } from '../../src/cli/flags';
import { connectionFrom, modelsFor } from '../../src/cli/wiring/models';
import type { Pause } from '../../src/domain/deliberation/pause';
import { explained, InputError } from '../../src/domain/fault';
import { DEFAULT_SETTINGS, MOST_ROUNDS } from '../../src/domain/settings';
import { listed } from '../../src/util/text';
import { loadProblems } from './cases';
import { loadChanges, reviewAll, reviewTable } from './changes';
import { evaluate, METHODS } from './evaluate';
import { isRight, table } from './scores';

const USAGE = `Usage: npm run eval -- MODEL [options]

MODEL is one of
  --local [--model NAME]  the small local model, which is set up and started for the run
  --provider anthropic|openai-compatible [--base-url URL] [--model ID]
                          with the key in ANTHROPIC_API_KEY or DELIBERATE_API_KEY

  --review                score Review Changes on the twin changes, in place of the decisions
  --only NAME,...         these problems only
  --methods NAME,...      of ${METHODS.join(', ')}
  --minutes N             stop after this long, and score what is finished
  --short                 short speeches, for a small model
  --rounds N              the most rounds of a court (${DEFAULT_SETTINGS.rounds})
  --no-research           no research tools
  --cap USD               the most for one deliberation (${DEFAULT_SETTINGS.spendCap})
  --out DIR               where the journals are kept (out/eval); the same command continues from them`;

const text = { type: 'string' } as const;
const flag = { type: 'boolean' } as const;
const OPTIONS = {
  local: flag,
  provider: text,
  'base-url': text,
  model: text,
  review: flag,
  only: text,
  methods: text,
  minutes: text,
  short: flag,
  rounds: text,
  'no-research': flag,
  cap: text,
  out: text,
  help: flag,
};

function subset(known: readonly string[], given: string | undefined): string[] {
  const names = given?.split(',').map((name) => name.trim()) ?? known;
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new InputError(`There is no "${unknown}". Choose from ${listed(known)}.`);
  return known.filter((name) => names.includes(name));
}

/** Says why the run ended early, if it did, and gives the exit code. */
function ending(interrupted?: Pause): number {
  if (interrupted) console.error(explained('terminal', interrupted));
  return interrupted && interrupted.cause !== 'stopped' ? 1 : 0;
}

async function main(args: string[]): Promise<number> {
  const flags = parseArgs({ args, options: OPTIONS }).values;
  // A run on Claude costs many dollars, so no provider is the default.
  if (flags.help || !(flags.local || flags.provider)) {
    console.log(USAGE);
    return flags.help ? 0 : 2;
  }
  const [all, changes] = [loadProblems(), loadChanges()];
  const names = subset(
    (flags.review ? changes : all).map(({ name }) => name),
    flags.only,
  );
  const methods = subset(METHODS, flags.methods);
  const [rounds, minutes] = [Number(flags.rounds ?? DEFAULT_SETTINGS.rounds), Number(flags.minutes ?? 24 * 60)];
  if (!Number.isInteger(rounds) || rounds < 1 || rounds > MOST_ROUNDS) {
    throw new InputError(`--rounds takes 1 to ${MOST_ROUNDS}.`);
  }
  if (!(minutes > 0 && minutes <= 24 * 60)) throw new InputError('--minutes takes a number above 0, up to a day.');
  const settings = { ...settingsFrom(flags), rounds };

  const local = flags.local ? await startLocalModel({ name: flags.model }) : undefined;
  try {
    const stop = new AbortController();
    process.once('SIGINT', () => stop.abort());
    setTimeout(() => stop.abort(), minutes * 60_000).unref();
    const models = await (local
      ? modelsFor({ provider: 'openai-compatible', baseUrl: local.baseUrl }, local.model, stop.signal)
      : modelsFor(connectionFrom(flags), flags.model, stop.signal));

    const setup = { models, settings, dir: flags.out ?? join(ROOT, 'out', 'eval'), signal: stop.signal };
    const research = settings.research ? 'with' : 'without';

    if (flags.review) {
      const chosen = changes.filter(({ name }) => names.includes(name));
      const { finished, interrupted } = await reviewAll(setup, chosen, ({ change, outcome, meter }) =>
        console.error(`${change.name}: ${outcome} (${Math.round(meter.ms / 1000)} s)`),
      );
      console.log(`${models.strong.id}, ${settings.length} replies, ${research} research.`);
      console.log(finished.length > 0 ? reviewTable(finished) : 'No pair of changes was finished.');
      return ending(interrupted);
    }

    const { finished, interrupted } = await evaluate({
      ...setup,
      problems: all.filter(({ name }) => names.includes(name)),
      methods,
      onAttempt(method, on, attempt) {
        const answer = attempt.failed ? 'failed' : (attempt.option ?? 'no judgment');
        const mark = on.answer ? (isRight(on, attempt) ? ', right' : ', wrong') : '';
        console.error(`${on.name}, ${method}: ${answer}${mark} (${Math.round(attempt.meter.ms / 1000)} s)`);
      },
    });

    console.log(
      `${models.strong.id}, ${settings.length} speeches, a court's rounds capped at ${rounds}, ${research} research.`,
    );
    console.log(finished.length > 0 ? table(finished, methods) : 'No problem was finished by every method.');
    return ending(interrupted);
  } finally {
    await local?.stop();
  }
}

main(process.argv.slice(2)).then(
  (code) => (process.exitCode = code),
  (error: unknown) => {
    console.error(messageOf(error));
    process.exitCode = exitCodeFor(error);
  },
);
