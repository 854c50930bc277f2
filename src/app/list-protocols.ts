export { DEFAULT_PROTOCOL, PROTOCOL_CHOICES } from '../protocols';
