import './jitless';
import './styles/main.css';
import { render } from 'preact';
import { App } from './app';
import { keepPlace } from './focus';
import { connect } from './store';

const root = document.getElementById('root');
if (root) render(<App />, root);
keepPlace();
connect();
