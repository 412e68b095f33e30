// Lets Crossroll talk to BetonQuest's function engine. It needs JDK 17 or later, and no server:
//
//   crossroll hunt --language betonquest --engine 'java -cp BetonQuest.jar:guava.jar Adapter.java'
//
// Add -Dbetonquest.version=3.3.0 before -cp to name the version in reports.
// The engine is reached by reflection, so that this file compiles without it.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

public final class Adapter implements InvocationHandler {
    static final String SUBROUTINES = "Abs Avg Ceil Clamp Cos Exp Floor Log Max Min Round Sin Sqrt Sum Tan";

    private final Class<?> tokenizer = type("lib.function.token.FunctionTokenizer");
    private final Class<?> parser = type("lib.function.FunctionParser");
    private final Class<?> provider = type("api.function.FunctionProvider");
    private final Class<?> assignment = type("api.function.FunctionAssignment");
    private final Class<?> refusal = type("api.QuestException");
    private final Constructor<?> newTokenizer = tokenizer.getConstructor();
    private final Constructor<?> newParser = parser.getConstructor();
    private final Constructor<?> ofNumber = source("Number", Number.class);
    private final Constructor<?> ofString = source("String", String.class);
    private final Constructor<?> ofBoolean = source("Boolean", boolean.class);
    private final Method tokenize = tokenizer.getMethod("tokenize", String.class);
    private final Method parse = parser.getMethod("parseMathFunction", List.class);
    private final Method evaluate = type("api.function.MathFunction").getMethod("evaluate", provider, List.class);
    private final Method asNumber = assignment.getMethod("asNumber");
    private final Method asString = assignment.getMethod("asString");
    private final Method asBoolean = assignment.getMethod("asBoolean");
    private final Object lookUp = Proxy.newProxyInstance(provider.getClassLoader(), new Class<?>[] {provider}, this);
    private final Map<String, Object> subroutines = new HashMap<>();
    /** The functions of the current case that parse. */
    private final Map<Object, Object> functions = new HashMap<>();

    private Adapter() throws ReflectiveOperationException {
        for (String name : SUBROUTINES.split(" ")) {
            Object subroutine = type("function.subroutine." + name + "SubRoutine").getConstructor().newInstance();
            subroutines.put(name.toLowerCase(Locale.ROOT), subroutine);
        }
    }

    private static Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName("org.betonquest.betonquest." + name);
    }

    private static Constructor<?> source(String kind, Class<?> value) throws ReflectiveOperationException {
        return type("lib.function.assignment." + kind + "SourceAssignment").getConstructor(value);
    }

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        PrintStream out = System.out;
        // Whatever the engine prints must stay out of the protocol.
        System.setOut(System.err);
        Adapter adapter;
        try {
            adapter = new Adapter();
            // A missing library shows only when it is first used, and is no fault of any case.
            adapter.answer((Map<?, ?>) Json.read(
                "{\"functions\":{\"f\":\"f(a) = max(a, 1) + 2 > 0\"},\"call\":\"f\",\"args\":[1]}"));
        } catch (ReflectiveOperationException | LinkageError error) {
            System.err.println("The classpath must hold BetonQuest's jar or classes, and Guava: " + cause(error));
            System.exit(2);
            return;
        }
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8), 1 << 16);
        String hello = in.readLine();
        if (hello != null && !"betonquest".equals(((Map<?, ?>) Json.read(hello)).get("language"))) {
            System.err.println("This engine is for BetonQuest functions: add --language betonquest");
            System.exit(2);
        }
        String version = System.getProperty("betonquest.version", "");
        StringBuilder replies = new StringBuilder("{\"name\":\"BetonQuest\",\"version\":" + Json.quote(version) + "}\n");
        while (true) {
            // One write for each chunk of requests is many times faster than one for each line.
            if (replies.length() > 1 << 14 || !in.ready()) {
                out.print(replies);
                out.flush();
                replies.setLength(0);
            }
            String line = in.readLine();
            if (line == null) {
                out.print(replies);
                out.flush();
                return;
            }
            replies.append(adapter.reply((Map<?, ?>) Json.read(line)));
        }
    }

    private String reply(Map<?, ?> request) {
        String outcome;
        try {
            outcome = "\"answer\":" + answer((Map<?, ?>) request.get("case"));
        } catch (ReflectiveOperationException | RuntimeException | StackOverflowError error) {
            outcome = "\"crash\":" + Json.quote(cause(error).toString());
        }
        return "{\"id\":" + request.get("id") + "," + outcome + "}\n";
    }

    private static Throwable cause(Throwable error) {
        return error instanceof InvocationTargetException ? error.getCause() : error;
    }

    private String answer(Map<?, ?> testCase) throws ReflectiveOperationException {
        Map<?, ?> definitions = (Map<?, ?>) testCase.get("functions");
        functions.clear();
        for (Map.Entry<?, ?> definition : definitions.entrySet()) {
            try {
                Object tokens = tokenize.invoke(newTokenizer.newInstance(), definition.getValue());
                functions.put(definition.getKey(), parse.invoke(newParser.newInstance(), tokens));
            } catch (InvocationTargetException error) {
                rethrowUnlessRefusal(error);
            }
        }
        Object id = testCase.get("call");
        if (!functions.containsKey(id)) {
            return definitions.containsKey(id) ? "{\"error\":\"parse\"}" : "{\"error\":\"eval\"}";
        }
        try {
            List<Object> arguments = new ArrayList<>();
            for (Object value : (List<?>) testCase.get("args")) {
                Constructor<?> wrap = value instanceof Number ? ofNumber : value instanceof String ? ofString : ofBoolean;
                arguments.add(wrap.newInstance(value));
            }
            Object result = evaluate.invoke(functions.get(id), lookUp, arguments);
            return "{\"number\":\"" + ((Number) asNumber.invoke(result)).doubleValue()
                + "\",\"string\":" + Json.quote((String) asString.invoke(result))
                + ",\"boolean\":" + asBoolean.invoke(result) + "}";
        } catch (InvocationTargetException error) {
            rethrowUnlessRefusal(error);
            return "{\"error\":\"eval\"}";
        }
    }

    private void rethrowUnlessRefusal(InvocationTargetException error) throws InvocationTargetException {
        if (!refusal.isInstance(error.getCause())) {
            throw error;
        }
    }

    /** Is the engine's FunctionProvider. */
    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        if (method.getDeclaringClass() == Object.class) {
            return method.invoke(this, arguments);
        }
        Object found = (method.getName().equals("getSubRoutine") ? subroutines : functions).get(arguments[0]);
        if (found == null) {
            throw (Throwable) refusal.getConstructor(String.class).newInstance("unknown: " + arguments[0]);
        }
        return found;
    }

    /** As much JSON as Crossroll sends. A number is a Long, unless it has a point or an exponent. */
    static final class Json {
        private final String text;
        private int at;

        private Json(String text) {
            this.text = text;
        }

        static Object read(String text) {
            return new Json(text).value();
        }

        /** The result is ASCII, so no encoding can spoil it. */
        static String quote(String text) {
            StringBuilder quoted = new StringBuilder("\"");
            for (char unit : text.toCharArray()) {
                if (unit < ' ' || unit > '~' || unit == '"' || unit == '\\') {
                    quoted.append("\\u").append(Integer.toHexString(0x10000 | unit), 1, 5);
                } else {
                    quoted.append(unit);
                }
            }
            return quoted.append('"').toString();
        }

        /** Takes the symbol if it is next. Commas and colons say nothing new, and are skipped like spaces. */
        private boolean eat(char symbol) {
            while (" \t,:".indexOf(text.charAt(at)) >= 0) {
                at++;
            }
            boolean isNext = text.charAt(at) == symbol;
            at += isNext ? 1 : 0;
            return isNext;
        }

        private Object value() {
            if (eat('{')) {
                Map<Object, Object> map = new HashMap<>();
                while (!eat('}')) {
                    map.put(value(), value());
                }
                return map;
            }
            if (eat('[')) {
                List<Object> list = new ArrayList<>();
                while (!eat(']')) {
                    list.add(value());
                }
                return list;
            }
            return eat('"') ? string() : word();
        }

        private Object word() {
            int start = at;
            while (" \t,]}".indexOf(text.charAt(at)) < 0) {
                at++;
            }
            String word = text.substring(start, at);
            if (word.equals("true") || word.equals("false")) {
                return Boolean.valueOf(word);
            }
            if (word.contains(".") || word.contains("e") || word.contains("E")) {
                return Double.valueOf(word);
            }
            return word.equals("null") ? null : Long.valueOf(word);
        }

        private String string() {
            StringBuilder string = new StringBuilder();
            for (char unit = text.charAt(at++); unit != '"'; unit = text.charAt(at++)) {
                if (unit != '\\') {
                    string.append(unit);
                } else if (text.charAt(at++) == 'u') {
                    string.append((char) Integer.parseInt(text, at, at + 4, 16));
                    at += 4;
                } else {
                    string.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(at - 1))));
                }
            }
            return string.toString();
        }
    }
}
