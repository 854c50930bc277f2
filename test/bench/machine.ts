import { readFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';

/** Linux alone says how long a virtual machine's cores were given to others. The load does not show it. */
function ticks(): { used: number; stolen: number } | undefined {
  if (process.platform !== 'linux') return undefined;
  const [user, nice, system, , , irq, softIrq, stolen] = readFileSync('/proc/stat', 'utf8').match(/\d+/g)!.map(Number);
  return { used: user + nice + system + irq + softIrq, stolen };
}

/** Call it before measuring. What it returns describes the machine since then. */
export function watchMachine(): () => string {
  const machine = `${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}, load ${loadavg()[0]} at the start`;
  const before = ticks();
  return () => {
    const after = ticks();
    if (!before || !after) return machine;
    const [used, stolen] = [after.used - before.used, after.stolen - before.stolen];
    return `${machine}, ${Math.round((100 * stolen) / (used + stolen))}% of the CPU time wanted was stolen`;
  };
}
