import type { VNode } from 'preact';
import type { Ledger, Table } from '../../src/domain/deliberation/blocks';
import { Icon } from '../parts/icon';
import { EmptySection, Section, Tag } from '../parts/layout';
import { Inline } from '../parts/prose';

export function TableView({ table: { title, columns, rows, favoured } }: { table: Table }): VNode {
  const mark = (column: number): string | undefined => (column === favoured ? 'favoured' : undefined);
  return (
    <Section title={title}>
      <div class="scroller" role="group" aria-label={title} tabIndex={0}>
        <table class="comparison" aria-label={title}>
          <thead>
            <tr>
              <td />
              {columns.map((name, column) => (
                <th scope="col" class={mark(column)}>
                  {column === favoured && <Icon name="star-full" />} <Inline text={name} />
                  {column === favoured && <span class="unseen"> (recommended)</span>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ label, cells }) => (
              <tr>
                <th scope="row">{label}</th>
                {cells.map((cell, column) => (
                  <td class={mark(column)} data-column={columns[column]}>
                    {cell.split('\n').map((line) => (
                      <p>
                        <Inline text={line} />
                      </p>
                    ))}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}

export function LedgerView({ ledger: { title, entries } }: { ledger: Ledger }): VNode {
  if (entries.length === 0) return <EmptySection title={title} />;
  return (
    <Section title={title}>
      <table class="ledger" aria-label={title}>
        <thead class="unseen">
          <tr>
            <th scope="col">Number</th>
            <th scope="col">Entry</th>
            <th scope="col">Status</th>
          </tr>
        </thead>
        <tbody>
          {entries.map((entry) => (
            <tr key={entry.id}>
              <th scope="row" class="claim-id">
                {entry.id}
              </th>
              <td>
                <Inline text={entry.title} /> <span class="muted small">· {entry.kind}</span>
                <p class="muted small">
                  <Inline text={entry.detail} />
                </p>
              </td>
              <td>
                <Tag tone={entry.tone}>{entry.status}</Tag>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
