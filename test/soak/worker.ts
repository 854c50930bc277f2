// One process of a soak run: it takes a deliberation from wherever its journal stands to its result, unless it is killed.
import { join } from 'node:path';
import { DiskFolder } from '../../src/adapters/disk/folder';
import { History } from '../../src/adapters/storage/history';
import { Deliberation } from '../../src/app/deliberate/deliberation';
import { begin, claudeAt, portsWith, runToResult, SCENARIOS } from '../stand-in/scenarios';

const MOST_PAUSES = 50;
const TIMEOUTS = { stallMs: 700, deadlineMs: 700 };

async function main(url: string, root: string, id: string, protocol: string, start: string): Promise<void> {
  const history = new History(join(root, 'history'));
  const { writer, events } =
    start === 'new' ? { writer: await history.create(id), events: [] } : await history.open(id);
  if (!writer) throw new Error('The lock of a dead process was not taken over.');

  const models = await claudeAt(url, TIMEOUTS);
  const folder = new DiskFolder(join(root, 'workspace'));
  const ports = portsWith(
    { folder, journal: writer, log: history.log(folder.uri), models: async () => models },
    { spendCap: 100 },
  );
  const ask = SCENARIOS.find((scenario) => scenario.protocol === protocol)!;
  const deliberation = await (start === 'new' ? begin(ports, ask, [], id) : Deliberation.reopen(ports, events));

  for (let pauses = 0; deliberation.state.stage !== 'complete'; pauses++) {
    if (pauses > MOST_PAUSES) throw new Error(`It keeps pausing: ${deliberation.state.pause?.message}`);
    await runToResult(deliberation);
  }
  await writer.close();
}

main(...(process.argv.slice(2) as Parameters<typeof main>)).catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
