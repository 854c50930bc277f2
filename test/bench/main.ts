// npm run bench [-- NAME...]. Each measure's function says how it is taken.
import { endSharedSession } from '../support/vscode-session';
import { adrs } from './adrs';
import { court } from './court';
import { check } from './check';
import { decisions } from './decisions';
import { memory, startup, streaming } from './editor';
import { gathering } from './gathering';
import { history } from './history';
import { limits } from './limits';
import { watchMachine } from './machine';
import { table, type Row } from './measure';
import { cache, protocols } from './protocols';

const BENCHES: Record<string, () => Promise<Row[]>> = {
  protocols,
  cache,
  court,
  startup,
  streaming,
  memory,
  gathering,
  history,
  adrs,
  decisions,
  check,
  limits,
};

async function main(named: string[]): Promise<number> {
  const unknown = named.find((name) => !Object.hasOwn(BENCHES, name));
  if (unknown !== undefined) {
    console.error(`There is no measure "${unknown}". Choose from: ${Object.keys(BENCHES).join(', ')}.`);
    return 2;
  }
  const machine = watchMachine();
  const rows: Row[] = [];
  for (const name of named.length > 0 ? named : Object.keys(BENCHES)) {
    console.error(`Measuring ${name}`);
    const measured = await BENCHES[name]().catch((error: unknown): Row[] => {
      console.error(error);
      return [{ measure: name, target: '', figure: 'could not be measured', holds: false }];
    });
    rows.push(...measured);
  }
  await endSharedSession();
  console.log(`\n${table(rows)}\n\n${machine()}`);
  return rows.some(({ holds }) => holds === false) ? 1 : 0;
}

void main(process.argv.slice(2)).then((code) => process.exit(code));
