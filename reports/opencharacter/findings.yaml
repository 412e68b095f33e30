description: Cases on which an engine contradicts the spec
specVersion: 0.4.0
cases:
  # Only saved picks give content a choice, whatever its name.
  # @opencharacter/engine gives {"value":"valueOf","valueType":"string"}
  - name: "ocf/added/own-choices:result"
    evaluate: "grantedPicksOf('valueOf', 'name')"
    granted: {}
    value: []
    valueType: "list"
  # sortList orders strings by code point, not by UTF-16 unit.
  # @opencharacter/engine gives {"value":["😀","\u{ffff}"],"valueType":"list"}
  - name: "ocf/aggregate/sort-astral:result"
    evaluate: "sortList(['😀', '\uffff'])"
    value: ["\uffff","😀"]
    valueType: "list"
  # The flat part of dice times an int is an int, so exact or overflow.
  # @opencharacter/engine gives {"value":{"terms":[{"sign":1,"count":0,"sides":1,"modifiers":[]}],"flat":1.8014398509481982e+16},"valueType":"dice"}
  - name: "ocf/overflow/dice-product:missed-error"
    evaluate: "(0d1 + 9007199254740991) * 2"
    error: "overflow"
  # An int sum is exact or overflow, even if it passes 2^53 on the way.
  # @opencharacter/engine gives {"value":9007199254740990,"valueType":"int"}
  - name: "ocf/overflow/exact-sum:result"
    evaluate: "sumList([9007199254740991, 2, -2], x)"
    value: 9007199254740991
    valueType: "int"
  # A dice total is exact or overflow, even if it passes 2^53 on the way.
  # @opencharacter/engine gives {"value":9007199254740990,"valueType":"int"}
  - name: "ocf/overflow/exact-total:result"
    evaluate: "maxOf(1d2 + 9007199254740991 - 2d1)"
    value: 9007199254740991
    valueType: "int"
  # A roll's total is an int, so exact or overflow.
  # @opencharacter/engine gives {"total":1.8014398509481982e+16,"terms":[{"faces":[{"value":9007199254740991,"kept":true},{"value":9007199254740991,"kept":true}]}]}
  - name: "ocf/overflow/total:missed-error"
    roll: "2d1min9007199254740991"
    faces: [1,1]
    error: "overflow"
  # A field function goes over every pack's fields in load order, by qualified ID.
  # @opencharacter/engine gives {"value":0,"valueType":"int"}
  - name: "ocf/pack/all-fields:result"
    evaluate: "countFields(f.id == @a)"
    packs: [{"manifest":{"id":"1"},"rules":{"fields":{"a":{"type":"integer"}}}}]
    value: 1
    valueType: "int"
  # With both ! and !!, each applies, in that order.
  # @opencharacter/engine gives {"total":1,"terms":[{"faces":[{"value":1,"kept":true}]}]}
  - name: "ocf/roll/both-explosions:result"
    roll: "1d3!1!!"
    faces: [1,2]
    total: 3
    terms: [{"faces":[{"value":1,"kept":true},{"value":2,"kept":true,"exploded":true}]}]
  # No aggregate at all is bound in the argument of countPicks or countGrants.
  # @opencharacter/engine gives {"type":"int"}
  - name: "ocf/added/inside-count:missed-check-error"
    check: "countPicks(countPicks(true) > 0)"
    error: "unknown-function"
  # No aggregate at all is bound in the argument of countPicks or countGrants.
  # @opencharacter/engine gives {"value":0,"valueType":"int"}
  - name: "ocf/added/inside-count:missed-error"
    evaluate: "countGrants(countPicks(0) > 0)"
    character: {"grants":[{"type":"1"}]}
    error: "unknown-function"
  # A closed object type rejects a member that it lacks even inside has.
  # @opencharacter/engine gives {"type":"bool"}
  - name: "ocf/function/has-closed-member:missed-check-error"
    check: "has([item][0].a)"
    roots: ["item"]
    rootTypes: {"item":{"object":{}}}
    error: "unknown-name"
  # A name that is neither a root nor a field is unknown-name even inside has.
  # @opencharacter/engine gives {"value":false,"valueType":"bool"}
  - name: "ocf/function/has-unknown:missed-error"
    evaluate: "has(a)"
    error: "unknown-name"
  # In a pack, an ID literal is the qualified ID of what it names, or else unknown-name.
  # @opencharacter/engine gives {"type":"int"}
  - name: "ocf/id/resolved:missed-check-error"
    check: "countFields(0 == @a)"
    packs: [{"manifest":{"id":"1"}}]
    error: "unknown-name"
  # In a pack, an ID literal is the qualified ID of what it names, or else unknown-name.
  # @opencharacter/engine gives {"value":0,"valueType":"int"}
  - name: "ocf/id/resolved:missed-error"
    evaluate: "countFields(0 == @a)"
    packs: [{"manifest":{"id":"1"},"rules":{"fields":{"z":{"type":"set"}}}}]
    error: "unknown-name"
  # A literal count in parentheses is a literal count: (1001)d6 is 1001d6.
  # @opencharacter/engine gives {"tree":{"type":"dice","count":1001,"sides":1,"modifiers":[]},"print":"1001d1"}
  - name: "ocf/limit/grouped-dice:missed-error"
    parse: "(1001)d1"
    error: "safety-limit-exceeded"
  # Only its declaration gives an object type a key, whatever the key's name.
  # @opencharacter/engine gives {"type":"int"}
  - name: "ocf/name/own-typed-keys:type"
    check: "countPicks(pick.valueOf == 0)"
    error: "unknown-name"
  # Round trips are exact, so a member must not join the ID literal before it.
  # @opencharacter/engine gives {"tree":{"type":"member","object":{"type":"ref","id":"a"},"name":"a"},"print":"@a.a"}
  - name: "ocf/print/id-member:result"
    parse: "@a. a"
    tree: {"type":"member","object":{"type":"ref","id":"a"},"name":"a"}
    print: "(@a).a"
  # fieldOf or fieldId with no arguments is an error, as any bad call is.
  # @opencharacter/engine gives {"crash":"Cannot read properties of undefined (reading 'type')"}
  - name: "ocf/function/pattern-missing:crash"
    evaluate: "fieldId()"
    error: "type-mismatch"
  # Only its declaration gives an object type a key, whatever the key's name.
  # @opencharacter/engine gives {"crash":"Cannot convert undefined or null to object"}
  - name: "ocf/name/own-typed-keys:check-crash"
    check: "self.valueOf"
    roots: ["self"]
    rootTypes: {"self":{"object":{},"open":true}}
    type: "dyn"
