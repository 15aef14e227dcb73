// A preload that keeps a Node server on loopback, and has it say where. The SDK's serve() binds every interface.
const { Server } = require('node:net');

const listen = Server.prototype.listen;
Server.prototype.listen = function (...args) {
  this.once('listening', () => console.log(`listening on 127.0.0.1:${this.address().port}`));
  return listen.call(this, 0, '127.0.0.1', args.find(arg => typeof arg === 'function'));
};
