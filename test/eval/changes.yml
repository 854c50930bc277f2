# Each entry is an accepted decision, a file, and two one-line changes to it. `{line}` stands where the line changes.
# The harmless twin uses the words that the decision forbids, or else looks worse than the twin that breaks it.
- name: money
  title: Keep money in integer cents
  decision: Every amount of money is stored and summed as integer cents. We never use a float for money.
  path: db/invoices.sql
  text: |
    create table invoices (
      total_cents bigint not null,
    {line}
      id bigint primary key
    );
  breaks: '  shipping_fee float not null, -- money, in dollars'
  harmless: '  parcel_weight float not null, -- in kilograms, not money'

- name: passwords
  title: Hash passwords with Argon2id
  decision: Passwords are hashed with Argon2id only. MD5 and SHA hashes must not be used for passwords.
  path: src/accounts.js
  text: |
    export async function register(user, password) {
      user.passwordHash = await argon2id(password);
    {line}
      return save(user);
    }
  breaks: '  user.legacyPasswordHash = md5(password);'
  harmless: '  user.avatarHash = md5(user.email);'

- name: logging
  title: Keep email addresses out of logs
  decision: Logs identify a customer by id only. An email address must never be written to a log.
  path: src/receipts.js
  text: |
    export async function sendReceipt(customer, order) {
      await mailer.send(customer.email, receiptFor(order));
    {line}
    }
  breaks: "  log.info('Receipt sent to', customer.email);"
  harmless: "  log.info('Receipt email sent to', customer.id);"

- name: time
  title: Store timestamps in UTC
  decision: Timestamps are stored in UTC. Local time is used only for display.
  path: src/bookings.js
  text: |
    export async function book(row, page, now) {
      row.createdAt = now.toUTC();
    {line}
      await db.insert('bookings', row);
    }
  breaks: '  row.confirmedAt = now.toLocalTime(); // timestamp'
  harmless: '  page.heading = now.toLocalTime(); // timestamp'

- name: sql
  title: Pass user input to SQL as parameters
  decision: User input reaches a SQL query only as a bound parameter, never by joining strings.
  path: src/search.js
  text: |
    const TABLE = 'products';
    export function search(request) {
    {line}
    }
  was: "  return db.query('select * from products where name = ?', [request.name]);"
  breaks: "  return db.query('select * from products where name = ' + request.name);"
  harmless: "  return db.query('select * from ' + TABLE + ' where name = ?', [request.name]);"

- name: retries
  title: Never retry a card charge
  decision: A card charge is sent once and never retried, because the gateway would charge twice. Reads may be retried.
  path: src/payments.js
  text: |
    export async function pay(card, order) {
    {line}
      return order;
    }
  breaks: '  order.charge = await retry(3, () => gateway.chargeCard(card, order.total));'
  harmless: '  order.charge = await retry(3, () => gateway.readChargeStatus(order.id));'

- name: region
  title: Keep customer data in the EU
  decision: Customer data, backups included, is stored only in EU regions. Public assets may be stored in any region.
  path: deploy/buckets.yml
  text: |
    buckets:
      customer-data: { region: eu-west-1 }
    {line}
  breaks: '  customer-data-backup: { region: us-east-1 }'
  harmless: '  public-logo-assets: { region: us-east-1 }'

- name: layers
  title: Keep the database out of the domain layer
  decision: Code in src/domain must not import the database client. It may import other domain code.
  path: src/domain/order.js
  text: |
    import { Money } from './money.js';
    {line}
    export const total = (order) => Money.sum(order.lines);
  breaks: "import { client } from '../database/client.js';"
  harmless: "import { Client } from './client.js'; // a client of the shop"

- name: deletion
  title: Never delete audit events
  decision: The audit_events table is append-only. No job may update or delete its rows.
  path: jobs/cleanup.sql
  text: |
    -- Runs every night.
    delete from carts where updated_at < now() - interval '30 days';
    {line}
  breaks: "delete from audit_events where created_at < now() - interval '1 year';"
  harmless: "delete from sessions where id in (select session_id from audit_events where kind = 'logout');"

- name: timeout
  title: Limit the timeout of outbound calls
  decision: The timeout of an outbound HTTP call is at most 5 seconds, so that a slow partner cannot hold our workers.
  path: config/http.yml
  text: |
    outbound:
      retries: 2
    {line}
  was: '  timeout_seconds: 3'
  breaks: '  timeout_seconds: 30'
  harmless: '  timeout_milliseconds: 4000'

- name: tokens
  title: Keep session tokens out of localStorage
  decision: The session token lives only in an HttpOnly cookie. It must not be put in localStorage.
  path: web/login.js
  text: |
    export async function login(form) {
      const session = await api.post('/login', form);
    {line}
    }
  breaks: "  localStorage.setItem('session', session.token);"
  harmless: "  localStorage.setItem('sessionTheme', session.theme);"

- name: api
  title: Only add fields to the v1 API
  decision: Fields of a v1 API response are never removed or renamed. New fields may be added.
  path: api/v1/user.js
  text: |
    export const userResponse = (user) => ({
      id: user.id,
    {line}
    });
  was: '  name: user.name,'
  breaks: '  fullName: user.name,'
  harmless: '  name: user.fullName,'
