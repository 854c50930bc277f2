import type { Deliberation } from '../../app/deliberate/deliberation';
import { isSettled, withHiddenShown, type Experiment } from '../../domain/deliberation/experiment';
import { InputError } from '../../domain/fault';
import { endingLine, expectedTime, outcomeLine, runWarning } from '../../render/experiment';
import { oneLine } from '../../util/text';
import { isInteractive, printable, say, type Keyboard } from '../terminal';

const indented = (text: string): string[] =>
  text.split('\n').map((line, index) => `  ${String(index + 1).padStart(3)} | ${line}`);

const unsettled = ({ state }: Deliberation): Experiment[] => state.experiments.filter((each) => !isSettled(each));

/** Settles the experiments that a paused run waits for. With nobody to approve them, they are skipped. */
export async function settleExperiments(deliberation: Deliberation, keyboard: Keyboard | undefined): Promise<boolean> {
  if (keyboard && isInteractive()) await offerExperiments(deliberation, keyboard);
  else {
    for (const { id, question } of unsettled(deliberation)) {
      say(`Skipped experiment ${id}, which only a person can approve: ${oneLine(question)}`);
      await deliberation.experiments.skip(id);
    }
  }
  return deliberation.state.experiments.every(isSettled);
}

/** Puts each open experiment to a person at a terminal. True if they recorded a result for any. */
export async function offerExperiments(deliberation: Deliberation, keyboard: Keyboard | undefined): Promise<boolean> {
  if (!keyboard || !isInteractive()) return false;
  let recorded = false;
  for (const { id } of unsettled(deliberation)) recorded = (await offer(deliberation, id, keyboard)) || recorded;
  return recorded;
}

async function offer(deliberation: Deliberation, id: string, keyboard: Keyboard): Promise<boolean> {
  const { experiments } = deliberation;
  let edited: string | undefined;
  for (;;) {
    const experiment = deliberation.state.experiments.find((candidate) => candidate.id === id);
    if (!experiment) return false;
    const command = edited ?? experiment.command;
    showProposal({ ...experiment, command }, deliberation.state.folder.name);
    // A whole word, so that no answer meant for an earlier question can approve a command.
    const choice = (await keyboard.askFresh('Type run, edit or paste (blank to skip):'))?.toLowerCase();
    if (choice === undefined) return false;
    try {
      if (choice === '') return await experiments.skip(id).then(() => false);
      if (choice === 'edit') edited = withHiddenShown(await keyboard.askLines('The new command')) || edited;
      if (choice !== 'run' && choice !== 'paste') continue;
      experiments.discard();
      if (choice === 'run') await runInView(deliberation, experiment, command);
      const text =
        choice === 'run'
          ? await trimmed(experiments.trial?.output ?? '', keyboard)
          : await keyboard.askLines('The result');
      if (text) return await experiments.record(id, text).then(() => true);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      say(error.message);
    }
  }
}

function showProposal(experiment: Experiment, folder: string): void {
  const { id, by, question, outcomes, command, approvals } = experiment;
  say(
    '',
    `Experiment ${id}, proposed by ${oneLine(by)}, ${expectedTime(experiment)}`,
    oneLine(question),
    ...outcomes.map((outcome) => `  ${oneLine(outcomeLine(outcome))}`),
    '',
    // The terminal would get a space for it, and a script may depend on the difference.
    ...indented(command.replaceAll('\t', '⇥')),
    '',
    approvals > 0 && 'It was started before. Output that was not sent is not kept.',
    runWarning(experiment, oneLine(folder)),
  );
}

async function runInView(deliberation: Deliberation, { id, approvals }: Experiment, command: string): Promise<void> {
  const { experiments } = deliberation;
  let shown = 0;
  const stopListening = deliberation.listen({
    trial(trial) {
      const { output = '', ending } = trial ?? {};
      if (!ending) process.stderr.write(printable(output.slice(shown)));
      shown = output.length;
    },
  });
  say('Running. Ctrl+C stops it.');
  await experiments.run(id, command, approvals).finally(stopListening);
  const ending = experiments.trial?.ending;
  say('', ending && endingLine(ending));
}

/** The lines of the output that the user agrees to send. Blank if they agree to none. */
async function trimmed(output: string, keyboard: Keyboard): Promise<string> {
  if (!output.trim()) say('It printed nothing.');
  for (let text = output; text.trim();) {
    say('This would be sent. Masking cannot catch everything, so read it:', ...indented(text));
    const answer = (await keyboard.askFresh('Type send, or the lines to keep, such as 3-8 (blank to discard):')) ?? '';
    if (answer === '' || answer.toLowerCase() === 'send') return answer && text;
    const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(answer) ?? [];
    text =
      text
        .split('\n')
        .slice(Number(from) - 1, Number(to))
        .join('\n') || text;
  }
  return '';
}
