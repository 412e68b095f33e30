description: Cases on which an engine contradicts the spec
specVersion: 0.1.0
cases:
  # A negated number is true only if it is above zero, so -0 and -NaN are false.
  # BetonQuest gives {"number":"-0.0","string":"-0.0","boolean":true}
  - name: "betonquest/convert/negated-truth:result"
    functions: {"f":"f(a) = -0"}
    call: "f"
    args: [0]
    number: "-0.0"
    string: "-0.0"
    boolean: false
  # No string but true itself is true by its letters: True and TRUE are false.
  # BetonQuest gives {"number":"NaN","string":"True","boolean":true}
  - name: "betonquest/convert/true-case:result"
    functions: {"f":"f(a) = a"}
    call: "f"
    args: ["True"]
    number: "NaN"
    string: "True"
    boolean: false
  # A default of true or false is a boolean, so as a number it is 1 or 0.
  # BetonQuest gives {"number":"NaN","string":"true","boolean":true}
  - name: "betonquest/default/boolean:result"
    functions: {"f":"f(a: true) = a"}
    call: "f"
    args: []
    number: "1.0"
    string: "true"
    boolean: true
  # Nothing stands between the parameter list and the = after it.
  # BetonQuest gives {"number":"0.0","string":"0","boolean":false}
  - name: "betonquest/definition/text-before-equals:result"
    functions: {"f":"f(a)0=0"}
    call: "f"
    args: [0]
    error: "parse"
  # The body is exactly one expression, with nothing after it.
  # BetonQuest gives {"number":"0.0","string":"0","boolean":false}
  - name: "betonquest/grammar/trailing-text:result"
    functions: {"f":"f(a)=0a"}
    call: "f"
    args: [0]
    error: "parse"
  # A parameter is a name: no number, string or operator can be one.
  # BetonQuest gives {"number":"0.0","string":"0","boolean":false}
  - name: "betonquest/parameter/name:result"
    functions: {"f":"f(0)=0"}
    call: "f"
    args: [0]
    error: "parse"
  # abs of -2^63 is positive.
  # BetonQuest gives {"number":"-9.223372036854776E18","string":"-9223372036854775808","boolean":false}
  - name: "betonquest/subroutine/abs-of-least-integer:result"
    functions: {"f":"f(a) = abs(a)"}
    call: "f"
    args: [-9223372036854775808]
    number: "9.223372036854776E18"
    string: "9.223372036854776E18"
    boolean: true
  # A number from min or max is the extreme, even one before a NaN.
  # BetonQuest gives {"number":"0.0","string":"0.0","boolean":false}
  - name: "betonquest/subroutine/extreme-before-nan:result"
    functions: {"f":"f(a) = max(1, a, 0)"}
    call: "f"
    args: [""]
    number: "1.0"
    string: "1.0"
    boolean: true
  # round, floor and ceil leave a whole number as it is, even beyond 2^63.
  # BetonQuest gives {"number":"9.223372036854776E18","string":"9223372036854775807","boolean":true}
  - name: "betonquest/subroutine/huge-rounding:result"
    functions: {"f":"f(a) = ceil(a)"}
    call: "f"
    args: [1e+23]
    number: "1.0E23"
    string: "1.0E23"
    boolean: true
  # A sum of whole numbers is their sum, even beyond 2^63.
  # BetonQuest gives {"number":"9.223372036854776E18","string":"9223372036854775807","boolean":true}
  - name: "betonquest/subroutine/huge-sum:result"
    functions: {"f":"f(a) = sum(a, a)"}
    call: "f"
    args: [8000000000000000000]
    number: "1.6E19"
    string: "1.6E19"
    boolean: true
  # The negation of -2^63 is positive.
  # BetonQuest gives {"number":"-9.223372036854776E18","string":"-9223372036854775808","boolean":true}
  - name: "betonquest/unary/negate-least-integer:result"
    functions: {"f":"f(a) = -a"}
    call: "f"
    args: [-9223372036854775808]
    number: "9.223372036854776E18"
    string: "9.223372036854776E18"
    boolean: true
  # An ID such as add_numbers can be called like any other.
  # BetonQuest gives {"error":"parse"}
  - name: "betonquest/call/underscore:result"
    functions: {"a_1":"f(a) = 0","f":"f(a) = {a_1}(0)"}
    call: "f"
    args: [0]
    number: "0.0"
    string: "0"
    boolean: false
  # clamp gives a bound that its value lies beyond, even if min exceeds max.
  # BetonQuest gives {"error":"eval"}
  - name: "betonquest/subroutine/clamp-reversed:result"
    functions: {"f":"f(a) = clamp(0, 1, 0)"}
    call: "f"
    args: [0]
    number: "1.0"
    string: "1.0"
    boolean: true
  # Digits are a number, even if they do not fit in 64 bits.
  # BetonQuest gives {"crash":"java.lang.NumberFormatException: For input string: \"9375000000000000000\""}
  - name: "betonquest/convert/long-digits:crash"
    functions: {"f":"f(a) = 9375000000000000000"}
    call: "f"
    args: [0]
    number: "9.375E18"
    string: "9375000000000000000"
    boolean: true
