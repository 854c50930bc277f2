import assert from 'node:assert/strict';
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { cp, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { SAMPLE } from '../../scripts/paths';
import { scrubbedEnvironment } from '../../scripts/processes';
import { History } from '../../src/adapters/storage/history';
import type { Verdict } from '../../src/domain/deliberation/verdict';
import type { JournalEvent } from '../../src/domain/journal/events';
import { foldAll } from '../../src/domain/journal/state';
import { isReply } from '../stand-in/scenarios';
import { startStandIn, type FaultName, type Recorded } from '../stand-in/server';

const ID = 'soak';

/** What is to go wrong in a run. Requests count from 0, over all of its processes. */
export interface Mishaps {
  readonly faults: readonly (FaultName | undefined)[];
  /** The process is killed this long after that request arrives. */
  readonly kills: readonly { readonly request: number; readonly afterMs: number }[];
}

export interface Outcome {
  readonly verdict?: Verdict;
  readonly files: readonly string[];
  readonly figures: Readonly<Record<string, number>>;
}

/** Runs one deliberation in as many processes as it takes. Throws if a finished step is lost or asked for again. */
export async function soak(
  worker: string,
  root: string,
  protocol: string,
  { faults, kills }: Mishaps,
): Promise<Outcome> {
  const workspace = join(root, 'workspace');
  await cp(SAMPLE, workspace, { recursive: true });
  const history = new History(join(root, 'history'));
  const standIn = await startStandIn({ firstTokenMs: 2 });
  const { requests } = standIn;
  let child: ChildProcess | undefined;

  for (const [index, fault] of faults.entries()) {
    if (fault) standIn.inject(fault, { when: (request) => request === requests[index] });
  }
  standIn.script((request) => {
    const kill = kills.find((planned) => requests[planned.request] === request);
    if (kill) setTimeout((victim) => victim?.kill('SIGKILL'), kill.afterMs, child);
  });

  try {
    let events: JournalEvent[] = [];
    let killed = -1;
    do {
      const [before, asked] = [events, requests.length];
      const finished = new Set(repliedTo(before, requests));
      child = spawn(process.execPath, [worker, standIn.url, root, ID, protocol, ++killed === 0 ? 'new' : 'again'], {
        env: scrubbedEnvironment(),
        stdio: ['ignore', 'inherit', 'inherit'],
      });
      await once(child, 'close');
      assert.ok(child.exitCode === 0 || child.killed, 'The process failed.');

      const journal = await history.read(ID);
      events = journal.events;
      assert.deepEqual(journal.damaged, [], 'The journal has damaged lines.');
      assert.deepEqual(events.slice(0, before.length), before, 'Events were lost.');
      assert.ok(
        !requests.slice(asked).some(({ prompt }) => finished.has(prompt)),
        'A finished step was asked for again.',
      );
    } while (child.exitCode !== 0);

    const steps = repliedTo(events, requests);
    assert.equal(new Set(steps).size, steps.length, 'A step was paid for twice.');
    return {
      verdict: foldAll(events).verdict,
      files: (await readdir(workspace, { recursive: true })).toSorted(),
      figures: {
        'finished steps': steps.length,
        requests: requests.length,
        'faults met': requests.filter(({ fault }) => fault).length,
        pauses: events.filter(({ type }) => type === 'paused').length,
        kills: killed,
        'replies sent whole and not stored before a kill': requests.filter(isReply).length - steps.length,
      },
    };
  } finally {
    await standIn.close();
    await rm(root, { recursive: true, force: true });
  }
}

/** The prompt of each sound reply that the journal holds. */
function repliedTo(events: readonly JournalEvent[], requests: readonly Recorded[]): string[] {
  const sound = new Set(
    requests.filter(({ answer, tool }) => answer?.name === tool).map(({ answer }) => JSON.stringify(answer!.input)),
  );
  const prompts = new Map(
    events.flatMap((event) => (event.type === 'sent' ? [[event.conversation, event.prompt]] : [])),
  );
  return events.flatMap((event) =>
    event.type === 'called' && event.turn?.calls.some(({ input }) => sound.has(JSON.stringify(input)))
      ? prompts.get(event.conversation)!
      : [],
  );
}
