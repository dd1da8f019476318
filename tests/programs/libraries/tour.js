// Visits many parts of a JavaScript engine, and prints what it finds.
function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
print(fib(20), 0.1 + 0.2, 1 / 3, 1e21, -1e-7, 5e-324, (255).toString(2), (1234.5678).toFixed(2));
print(-7 % 3, -1 >>> 0, 1 << 31, ~5, 7 / 0, 0 / 0, parseInt("0x1f"), parseFloat("3.14abc"));
print(Math.sqrt(2), Math.round(-2.5), Math.pow(2, 53) + 1, Math.atan2(1, -1), Math.max());

var counters = [1, 2, 3].map(function (step) { var n = 0; return function () { return n += step; }; });
print(counters.map(function (next) { next(); return next(); }));
var numbers = [];
for (var i = 0, x = 7; i < 500; i++) numbers.push(x = x * 31 % 1009);
numbers.sort(function (a, b) { return a - b; });
print(numbers.slice(0, 8), numbers.reduce(function (a, b) { return a + b; }), numbers.indexOf(500));

print("Stra\u00dfe".toUpperCase(), "a-b-c".split("-").reverse().join("+"), " x ".trim().length);
print("2024-02-29".replace(/(\d+)-(\d+)-(\d+)/, "$3/$2/$1"), /^(a|ab)*?c$/i.exec("abAbc"));
print(encodeURIComponent("\u20ac &\ud83d\ude00"), escape("\u00e9"), "abc".localeCompare("abd"));
var data = JSON.parse('{"a":[1,2,{"b":null}],"c":"\\u0041\\n","d":1.5e3}');
print(JSON.stringify(data, null, 1), Duktape.enc("jx", data), Duktape.enc("base64", "foobar"));
print(Duktape.enc("hex", CBOR.encode(data)), JSON.stringify(CBOR.decode(CBOR.encode(data))));
print(new Date(Date.UTC(2000, 1, 29, 12)).toISOString(), Date.parse("1969-07-20T20:17:40Z"));

function Shape(name) { this.name = name; }
Object.defineProperty(Shape.prototype, "title", { get: function () { return "<" + this.name + ">"; } });
var shape = Object.freeze(new Shape("disc"));
print(shape.title, shape instanceof Shape, Object.keys(shape), Object.isFrozen(shape));
print(new Proxy({}, { get: function (target, key) { return key + "!"; } }).hello, typeof Symbol());

["null.x", "nothing", "(", "new Array(-1)", "decodeURI('%')"].forEach(function (code) {
    try { eval(code); } catch (error) { print(error.name, error.message); } finally { print("next"); }
});
outer: for (var a = 0; a < 4; a++)
    for (var b = 0; b < 4; b++)
        switch (a * b) { case 2: continue outer; case 9: break outer; default: x += a ^ b; }
print(a, b, x);

var view = new DataView(new ArrayBuffer(16));
view.setFloat64(0, Math.PI);
view.setInt16(8, -2, true);
print(Array.prototype.join.call(new Uint8Array(view.buffer)), new Uint8ClampedArray([300, 1.5])[1]);
var thread = new Duktape.Thread(function (n) { for (;;) n = Duktape.Thread.yield(n * n); });
print(Duktape.Thread.resume(thread, 3), Duktape.Thread.resume(thread, 12));
var cycle = {};
cycle.self = cycle;
Duktape.fin(cycle, function () { print("finalized"); });
cycle = null;
Duktape.gc();
