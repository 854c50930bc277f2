import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { HTTP_FAULTS, type Refusal, type StreamFault } from './faults';
import { countTokens } from './recorded';

export interface Pace {
  firstTokenMs: number;
  tokensPerSecond: number;
}

const PIECE_MS = 50;
const PING_MS = 20;

/** One response: its pace, and the ways in which a stream can break. Once the client has gone, it sends nothing. */
export class Wire {
  private closed = false;
  private droppedByUs = false;
  /** When the next token is due. Keeping to a schedule stops the timers' lateness from adding up. */
  private due = 0;

  constructor(
    private readonly response: ServerResponse,
    private readonly pace: Partial<Pace>,
  ) {
    response.on('close', () => (this.closed = true));
  }

  get gone(): boolean {
    return this.closed;
  }

  onClose(listener: (status: number, abandoned: boolean) => void): void {
    const tell = () => listener(this.response.statusCode, !this.response.writableEnded && !this.droppedByUs);
    if (this.closed) tell();
    else this.response.on('close', tell);
  }

  json(body: object, status = 200, headers = {}): void {
    this.response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  }

  refuse(refusal: Refusal): void {
    if (this.response.headersSent) this.response.destroy();
    else this.json(refusal.body, refusal.status, refusal.extra.headers);
  }

  /** Waits out the time to the first token. */
  async begin(): Promise<void> {
    this.due = performance.now();
    await this.wait(this.pace.firstTokenMs ?? 0);
    this.response.writeHead(200, { 'content-type': 'text/event-stream' });
  }

  event(data: object | string, name?: string): void {
    if (this.closed) return;
    this.response.write(
      `${name ? `event: ${name}\n` : ''}data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`,
    );
  }

  /** Sends a text in pieces at the set rate, and gives the number of tokens that went out. */
  async trickle(text: string, send: (piece: string) => void): Promise<number> {
    const rate = this.pace.tokensPerSecond ?? Infinity;
    const pieces = Math.max(3, Math.ceil((countTokens(text) / rate / PIECE_MS) * 1000));
    const size = Math.ceil(text.length / pieces);
    const msPerCharacter = ((countTokens(text) / rate) * 1000) / text.length;
    let at = 0;
    for (; at < text.length && !this.closed; at += size) {
      const piece = text.slice(at, at + size);
      send(piece);
      await this.wait(piece.length * msPerCharacter);
    }
    return countTokens(text.slice(0, at));
  }

  end(): void {
    this.response.end();
  }

  async break(fault: StreamFault, ping: () => void, write: (text: string) => void): Promise<void> {
    if (this.closed) return;
    if (fault === 'stream-error') this.event(HTTP_FAULTS.overloaded().body, 'error');
    if (fault === 'stream-error' || fault === 'unfinished') return this.end();
    if (fault === 'cut') {
      this.droppedByUs = true;
      this.response.write('event: ', () => this.response.socket?.end());
    }
    const endless = { pings: ping, drip: () => write(' '), runaway: () => write('and again '.repeat(500)) };
    const pings = fault in endless ? setInterval(endless[fault as keyof typeof endless], PING_MS) : undefined;
    await once(this.response, 'close');
    clearInterval(pings);
  }

  private async wait(ms: number): Promise<void> {
    this.due += ms;
    const left = this.due - performance.now();
    if (ms > 0 && left > 0) await sleep(left);
  }
}
