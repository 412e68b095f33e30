// BetonQuest's side of `compare`, compiled along with the adapter. It reads a workload, then answers each number of
// milliseconds with the nanoseconds that one input took during that time. It uses no reflection while it is timed.

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.betonquest.betonquest.api.function.FunctionAssignment;
import org.betonquest.betonquest.api.function.FunctionProvider;
import org.betonquest.betonquest.api.function.MathFunction;
import org.betonquest.betonquest.lib.function.FunctionParser;
import org.betonquest.betonquest.lib.function.assignment.BooleanSourceAssignment;
import org.betonquest.betonquest.lib.function.assignment.NumberSourceAssignment;
import org.betonquest.betonquest.lib.function.assignment.StringSourceAssignment;
import org.betonquest.betonquest.lib.function.token.FunctionTokenizer;

public final class Peer implements FunctionProvider {
    private static final FunctionTokenizer TOKENIZER = new FunctionTokenizer();
    private static final FunctionParser PARSER = new FunctionParser();
    private static final Map<String, MathFunction> SUBROUTINES = new HashMap<>();
    /** The JIT compiler needs longer than the turns that follow. */
    private static final long WARM_UP_MILLISECONDS = 5000;

    private final Map<Object, MathFunction> functions = new HashMap<>();

    private Peer() {}

    @Override
    public MathFunction getFunction(String id) {
        return functions.get(id);
    }

    @Override
    public MathFunction getSubRoutine(String name) {
        return SUBROUTINES.get(name);
    }

    private static Callable<MathFunction> parsing(Object text) {
        return () -> PARSER.parseMathFunction(TOKENIZER.tokenize((String) text));
    }

    private static Callable<Object> evaluation(Map<?, ?> input) throws Exception {
        Peer provider = new Peer();
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) input.get("functions")).entrySet()) {
            provider.functions.put(entry.getKey(), parsing(entry.getValue()).call());
        }
        List<FunctionAssignment> arguments = new ArrayList<>();
        for (Object value : (List<?>) input.get("args")) {
            arguments.add(value instanceof Number number ? new NumberSourceAssignment(number)
                : value instanceof String string ? new StringSourceAssignment(string)
                : new BooleanSourceAssignment((Boolean) value));
        }
        // Like ours, it finds the function by its ID and gives the result as a number and as a boolean.
        Object id = input.get("call");
        return () -> {
            FunctionAssignment result = provider.functions.get(id).evaluate(provider, arguments);
            Number number = result.asNumber();
            return result.asBoolean() ? number : result;
        };
    }

    private static double time(List<Callable<?>> tasks, Object[] results, long milliseconds) throws Exception {
        long start = System.nanoTime();
        long rounds = 0;
        for (; System.nanoTime() - start < milliseconds * 1_000_000; rounds++) {
            for (int at = 0; at < results.length; at++) {
                results[at] = tasks.get(at).call();
            }
        }
        return (double) (System.nanoTime() - start) / (rounds * results.length);
    }

    public static void main(String[] arguments) throws Exception {
        for (String name : Adapter.SUBROUTINES.split(" ")) {
            Class<?> type = Class.forName("org.betonquest.betonquest.function.subroutine." + name + "SubRoutine");
            SUBROUTINES.put(name.toLowerCase(Locale.ROOT), (MathFunction) type.getConstructor().newInstance());
        }
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        Map<?, ?> workload = (Map<?, ?>) Adapter.Json.read(in.readLine());
        List<Callable<?>> tasks = new ArrayList<>();
        for (Object input : (List<?>) workload.get("inputs")) {
            tasks.add(workload.get("work").equals("parse") ? parsing(input) : evaluation((Map<?, ?>) input));
        }
        // Kept, so that the compiler cannot drop the work.
        Object[] results = new Object[tasks.size()];
        time(tasks, results, WARM_UP_MILLISECONDS);
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            System.out.println(time(tasks, results, Long.parseLong(line)));
        }
    }
}
