description: Cases on which engines differ and the spec does not decide
specVersion: 0.4.0
cases:
  # Which of two errors that both apply is given.
  # @opencharacter/engine gives {"error":"type-mismatch"}
  - name: "ocf/error/order:unspecified"
    check: "countFields(a(a))"
    error: "unknown-function"
  # sumState on a state value that is no int.
  # @opencharacter/engine gives {"value":0,"valueType":"int"}
  - name: "ocf/function/state-not-int:unspecified"
    evaluate: "sumState('a', 'on')"
    character: {"copies":[{"type":"a","state":{"on":false}}]}
    error: "type-mismatch"
  # In application order, 1d6!!1! would print as text for another tree.
  # @opencharacter/engine gives {"tree":{"type":"dice","count":0,"sides":1,"modifiers":[{"type":"explode"},{"type":"explodeCompound","compare":"=","target":0}]},"print":"0d1!!!0"}
  - name: "ocf/print/both-explosions:unspecified"
    parse: "0d1!!0!"
    tree: {"type":"dice","count":0,"sides":1,"modifiers":[{"type":"explode"},{"type":"explodeCompound","compare":"=","target":0}]}
    print: "0d1!!0!"
  # What half of a surrogate pair means. Ours refuses it.
  # @opencharacter/engine gives {"tree":{"type":"string","value":"\ud800"},"print":"'\ud800'"}
  - name: "ocf/text/lone-surrogate:unspecified"
    parse: "'\\ud800'"
    error: "formula-syntax"
  # How an object type is named.
  # @opencharacter/engine gives {"type":"{, …}"}
  - name: "ocf/type/object-name:unspecified"
    check: "item"
    roots: ["item"]
    rootTypes: {"item":{"object":{},"open":true}}
    type: "{…}"
