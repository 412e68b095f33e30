description: Cases on which engines differ and the spec does not decide
specVersion: 0.1.0
cases:
  # What an ID may hold but ASCII letters, digits, and underscores between them.
  # BetonQuest gives {"number":"1.0","string":"true","boolean":true}
  - name: "betonquest/call/id-symbol:unspecified"
    functions: {"g":"f(a)=((1)|{}(a))","f":"f(a) = {g}(0)"}
    call: "f"
    args: [0]
    error: "eval"
  # How a number is spelt as a string.
  # BetonQuest gives {"number":"1.0","string":"1.0","boolean":true}
  - name: "betonquest/convert/number-text:unspecified"
    functions: {"f":"f(a) = abs(-a)"}
    call: "f"
    args: [true]
    number: "1.0"
    string: "1"
    boolean: true
  # What a call gives whose arguments suffice only if they skip a default.
  # BetonQuest gives {"number":"0.0","string":"0","boolean":false}
  - name: "betonquest/default/skipped:unspecified"
    functions: {"f":"f(a: 0, a) = 0"}
    call: "f"
    args: [0]
    error: "eval"
  # The last bit of an inexact cosine.
  # BetonQuest gives {"number":"-0.20507389122381073","string":"-0.20507389122381073","boolean":false}
  - name: "betonquest/last-bit/cos:unspecified"
    functions: {"f":"f(a) = cos(a)"}
    call: "f"
    args: [111.32]
    number: "-0.2050738912238107"
    string: "-0.2050738912238107"
    boolean: false
  # The last bit of an inexact exp.
  # BetonQuest gives {"number":"3.286628006616737E31","string":"3.286628006616737E31","boolean":true}
  - name: "betonquest/last-bit/exp:unspecified"
    functions: {"f":"f(a) = exp(a)"}
    call: "f"
    args: [72.57]
    number: "3.2866280066167368E31"
    string: "3.2866280066167368E31"
    boolean: true
  # The last bit of a power that no double holds exactly.
  # BetonQuest gives {"number":"1.271734748256486E29","string":"1.271734748256486E29","boolean":true}
  - name: "betonquest/last-bit/power:unspecified"
    functions: {"f":"f(a) = 3 ^ 61"}
    call: "f"
    args: [0]
    number: "1.2717347482564862E29"
    string: "1.2717347482564862E29"
    boolean: true
  # The last bit of an inexact sine.
  # BetonQuest gives {"number":"0.5984721441039564","string":"0.5984721441039564","boolean":true}
  - name: "betonquest/last-bit/sin:unspecified"
    functions: {"f":"f(a) = sin(2.5)"}
    call: "f"
    args: [0]
    number: "0.5984721441039565"
    string: "0.5984721441039565"
    boolean: true
  # The last bit of an inexact tangent.
  # BetonQuest gives {"number":"-0.7671238728486637","string":"-0.7671238728486637","boolean":false}
  - name: "betonquest/last-bit/tan:unspecified"
    functions: {"f":"f(a: 11.912) = tan(a)"}
    call: "f"
    args: []
    number: "-0.7671238728486638"
    string: "-0.7671238728486638"
    boolean: false
  # How deep an expression may nest.
  # BetonQuest gives {"crash":"java.lang.NumberFormatException: For input string: \"9223372036854775808\""}
  - name: "betonquest/limit/nesting:unspecified"
    functions: {"f":"f(a)=(((((((((((((((((((((((((((((((((((((((((cos(\"9223372036854775808\"))))))))))))))))))))))))))))))))))))))))))"}
    call: "f"
    args: [0]
    number: "0.011800076512800236"
    string: "0.011800076512800236"
    boolean: true
  # When an unknown name, or a subroutine's wrong number of arguments, is noticed.
  # BetonQuest gives {"error":"parse"}
  - name: "betonquest/name/early-check:unspecified"
    functions: {"f":"f(a) = {a_a}(0)"}
    call: "f"
    args: []
    error: "eval"
  # What true or false means where it is also used as a name.
  # BetonQuest gives {"number":"0.0","string":"0","boolean":false}
  - name: "betonquest/parameter/keyword:unspecified"
    functions: {"f":"f(a)=((min(1)?(a):true(0)))"}
    call: "f"
    args: [0]
    error: "parse"
  # What sqrt, log, sin, cos and tan give where they are not defined.
  # BetonQuest gives {"error":"eval"}
  - name: "betonquest/subroutine/domain:unspecified"
    functions: {"f":"f(a) = clamp(0, 0, log(1, 0))"}
    call: "f"
    args: [0]
    number: "-Infinity"
    string: "-Infinity"
    boolean: false
