import type { VNode } from 'preact';
import { isFound, isSourced, type Claim, type Quote } from '../../src/domain/deliberation/blocks';
import { isFile, type Origin } from '../../src/domain/sources/context';
import { placeOf } from '../../src/domain/sources/quotes';
import { baseOf } from '../../src/util/paths';
import { Icon } from '../parts/icon';
import { Inline, Prose } from '../parts/prose';
import { send } from '../store';

const ORIGIN_ICONS: Record<Origin, string> = {
  pasted: 'account',
  commit: 'git-commit',
  diff: 'diff',
  experiment: 'beaker',
  listing: 'list-unordered',
};

/** A found quote opens its source. A struck one names a place that may not exist, so it opens nothing. */
export function QuoteChip({ quote }: { quote: Quote }): VNode {
  const { path, origin, from, to, text, struck, picked } = quote;
  // A diff's path is that of the changed file.
  const name = isFile(quote) || origin === 'diff' ? baseOf(path) : path;
  const folder = path.slice(0, path.length - name.length);
  const label = (
    <span class="quote-place">
      <span class="quote-folder">{folder}</span>
      <span>{name}</span>
      <span class="quote-lines">{placeOf({ path: '', from, to })}</span>
    </span>
  );
  if (!isFound(quote)) {
    return (
      <span class="quote struck" title={`Struck: ${struck}\n\n${text}`}>
        <Icon name="close" />
        <s>{label}</s> struck
      </span>
    );
  }
  return (
    <button
      type="button"
      class={picked ? 'quote found picked' : 'quote found'}
      aria-label={picked ? `${placeOf(quote)}, picked` : placeOf(quote)}
      title={`${picked ? 'Picked from a menu of the lines' : 'Found'} in ${path}:\n\n${text}`}
      onClick={() => send({ type: 'open', path, origin, from, to, text })}
    >
      <Icon name={picked ? 'list-selection' : 'check'} />
      {origin && <Icon name={ORIGIN_ICONS[origin]} />}
      {label}
      {picked && 'picked'}
    </button>
  );
}

export function Quotation({ quote }: { quote: Quote }): VNode {
  return (
    <figure class="stack tight">
      <figcaption>
        <QuoteChip quote={quote} /> {quote.struck && <span class="muted small">{quote.struck}</span>}
      </figcaption>
      <pre>{isFound(quote) ? quote.text : <s>{quote.text}</s>}</pre>
    </figure>
  );
}

/** Folded, a claim is its headline and its chips. */
export function ClaimView({ claim, open }: { claim: Claim; open: boolean }): VNode {
  const unsourced = !isSourced(claim) && (
    <span class="quote unsourced" title="No quote that was found supports this claim.">
      unsourced
    </span>
  );
  return (
    <div class={open ? 'stack claim open' : 'stack claim'}>
      <p class="claim-headline">
        <span class="claim-id">{claim.id}</span> <Inline text={claim.headline} />
      </p>
      {open && claim.text && <Prose text={claim.text} />}
      {open && claim.quotes.map((quote) => <Quotation quote={quote} />)}
      <div class="chips">
        {!open && claim.quotes.map((quote) => <QuoteChip quote={quote} />)}
        {unsourced}
      </div>
    </div>
  );
}
