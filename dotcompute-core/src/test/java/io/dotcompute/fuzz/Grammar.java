package io.dotcompute.fuzz;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes random Java from rules. A rule is a line {@code name:}, and under it its alternatives, each after a weight. The
 * line may be more than that:
 *
 * <ul>
 *   <li>{@code name in family 3:} Once 3 rules of the family are open, only weights that end in a dot count.
 *   <li>{@code for int long: #Load:} One rule for each type. {@code #} is the type and {@code @} its box.
 * </ul>
 *
 * In an alternative:
 *
 * <ul>
 *   <li>{@code $rule} is one of that rule's alternatives, and {@code $fresh} is a new name.
 *   <li>{@code $a=rule} is the same, and {@code $a} then repeats it; {@code $a:rule} only remembers it.
 *   <li>{@code $+rule`text`} gives a rule one more alternative, until the enclosing brace closes.
 *   <li>{@code $?rule} writes nothing. But an alternative is only chosen if each rule that it names has one.
 * </ul>
 */
final class Grammar {
    private static final Pattern HEADING = Pattern.compile("(?:for ([\\w ]+): )?([\\w#]+)(?: in (\\w+) (\\d))?:");
    private static final Pattern ALTERNATIVE = Pattern.compile(" +(\\d+)(\\.?) ?(.*)");
    private static final Pattern TOKEN = Pattern.compile("\\$\\+(?<extended>\\w+)(?:`(?<text>[^`]*)`)?"
            + "|\\$(?:(?<name>[a-z])(?<how>[=:])(?=\\w)|(?<needed>\\?))?(?<rule>\\w+)|[{}]");
    private static final Pattern NAME = Pattern.compile("\\$([a-z])\\b");
    private static final int WEIGHT_OF_ADDED = 2;

    private record Alternative(int weight, boolean small, String text, List<String> needs) {}

    private record Limit(String family, int depth) {}

    private record Added(String rule, Alternative alternative) {}

    private final Map<String, List<Alternative>> rules = new HashMap<>();
    private final Map<String, Limit> limits = new HashMap<>();

    Grammar(String definition) {
        Map<String, String> ruleOfType = new HashMap<>();
        for (String line : definition
                .lines()
                .filter(each -> !each.isBlank() && !each.startsWith("//"))
                .toList()) {
            Matcher heading = HEADING.matcher(line);
            Matcher alternative = ALTERNATIVE.matcher(line);
            if (heading.matches()) {
                ruleOfType.clear();
                for (String type :
                        Objects.requireNonNullElse(heading.group(1), "").split(" ", -1)) {
                    ruleOfType.put(type, heading.group(2).replace("#", type));
                    if (heading.group(3) != null) {
                        limits.put(
                                ruleOfType.get(type), new Limit(heading.group(3), Integer.parseInt(heading.group(4))));
                    }
                }
            } else if (alternative.matches()) {
                ruleOfType.forEach((type, rule) -> define(rule, type, alternative));
            } else {
                throw new IllegalArgumentException("Neither a rule nor an alternative: " + line);
            }
        }
    }

    String write(String rule, Random random) {
        return new Derivation(random).expand(rule);
    }

    private void define(String rule, String type, Matcher line) {
        String text = type.isEmpty()
                ? line.group(3)
                : line.group(3).replace("#", type).replace("@", boxOf(type));
        List<String> needs = new ArrayList<>();
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            String named = token.group("rule");
            if (named != null && named.length() > 1 && !named.equals("fresh")) {
                needs.add(named);
            }
        }
        rules.computeIfAbsent(rule, unused -> new ArrayList<>())
                .add(new Alternative(
                        Integer.parseInt(line.group(1)), !line.group(2).isEmpty(), text, needs));
    }

    private static String boxOf(String type) {
        return switch (type) {
            case "int" -> "Integer";
            case "char" -> "Character";
            default -> Character.toUpperCase(type.charAt(0)) + type.substring(1);
        };
    }

    private final class Derivation {
        private final Random random;
        private final List<Added> added = new ArrayList<>();
        private final Deque<Integer> openBraces = new ArrayDeque<>();
        private final Map<String, Integer> depths = new HashMap<>();
        private int names;

        Derivation(Random random) {
            this.random = random;
        }

        String expand(String rule) {
            if (rule.equals("fresh")) {
                return "v" + names++;
            }
            Limit limit = limits.getOrDefault(rule, new Limit(rule, Integer.MAX_VALUE));
            boolean deep = depths.merge(limit.family, 1, Integer::sum) > limit.depth;
            List<Alternative> choices = alternatives(rule)
                    .filter(each -> (each.small || !deep) && each.needs.stream().allMatch(this::exists))
                    .flatMap(each -> Collections.nCopies(each.weight, each).stream())
                    .toList();
            String text = fill(choices.get(random.nextInt(choices.size())).text);
            depths.merge(limit.family, -1, Integer::sum);
            return text;
        }

        private boolean exists(String rule) {
            return rules.containsKey(rule) || added.stream().anyMatch(each -> each.rule.equals(rule));
        }

        private Stream<Alternative> alternatives(String rule) {
            return Stream.concat(
                    rules.getOrDefault(rule, List.of()).stream(),
                    added.stream().filter(each -> each.rule.equals(rule)).map(Added::alternative));
        }

        private String fill(String template) {
            Map<String, String> remembered = new HashMap<>();
            StringBuilder out = new StringBuilder();
            Matcher token = TOKEN.matcher(template);
            while (token.find()) {
                token.appendReplacement(out, Matcher.quoteReplacement(replacement(token, remembered)));
            }
            return token.appendTail(out).toString();
        }

        private String replacement(Matcher token, Map<String, String> remembered) {
            String rule = token.group("rule");
            if (token.group("extended") != null) {
                String text = NAME.matcher(Objects.requireNonNullElse(token.group("text"), ""))
                        .replaceAll(name -> remembered.get(name.group(1)));
                added.add(new Added(token.group("extended"), new Alternative(WEIGHT_OF_ADDED, true, text, List.of())));
                return "";
            }
            if (rule == null) {
                if (token.group().equals("{")) {
                    openBraces.push(added.size());
                } else {
                    added.subList(openBraces.pop(), added.size()).clear();
                }
                return token.group();
            }
            if (token.group("needed") != null) {
                return "";
            }
            String text = rule.length() == 1 ? remembered.get(rule) : expand(rule);
            remembered.put(token.group("name"), text);
            return ":".equals(token.group("how")) ? "" : text;
        }
    }
}
