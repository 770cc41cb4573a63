package jmpp;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Names the stages and what each reads from. Two that read the same stage fork, and one that reads two joins. */
public final class Graph {
    private record Node(String name, Part part, Set<String> inputs) {}

    private final Map<String, Node> nodes = new LinkedHashMap<>();

    public Graph source(String name, Source source) {
        return put(new Node(name, source, Set.of()));
    }

    /** Its inputs may be added before it or after. */
    public Graph add(String name, Component component, String... inputs) {
        if (inputs.length == 0) {
            throw refusal("\"" + name + "\" is dangling: it has no input.");
        }
        return put(new Node(name, component, Set.copyOf(List.of(inputs))));
    }

    private Graph put(Node node) {
        if (nodes.putIfAbsent(node.name, node) != null) {
            throw refusal("Two stages are called \"" + node.name + "\".");
        }
        return this;
    }

    /** Throws an IllegalArgumentException that names the stage, if packets could not flow through and out. */
    public Processor build(Transport transport) {
        check();
        Map<String, Stage> stages = new LinkedHashMap<>();
        // Stages with the same inputs share a link, so a fork costs no further copy.
        Map<Set<String>, List<Stage>> readers = new LinkedHashMap<>();
        for (Node node : nodes.values()) {
            if (node.part.wired.getAndSet(true)) {
                throw refusal("\"" + node.name + "\" is already in use, as another stage or in another processor.");
            }
            stages.put(node.name, new Stage(node.name, node.part));
            readers.computeIfAbsent(node.inputs, inputs -> new ArrayList<>()).add(stages.get(node.name));
        }
        readers.remove(Set.of());
        boolean crowded = stages.size() > Runtime.getRuntime().availableProcessors();
        List<Transport.Link> links = new ArrayList<>();
        readers.forEach((inputs, consumers) -> {
            Transport.Link link = transport.link(inputs.size(), consumers.size(), crowded);
            int producer = 0;
            for (String input : inputs) {
                stages.get(input).sendTo(link, producer++);
            }
            for (int consumer = 0; consumer < consumers.size(); consumer++) {
                consumers.get(consumer).receiveFrom(link, consumer, inputs.size(), consumers.size() > 1);
            }
            links.add(link);
        });
        return new Processor(List.copyOf(stages.values()), links);
    }

    private void check() {
        if (nodes.isEmpty()) {
            throw refusal("The graph has no stage.");
        }
        Set<String> read = new HashSet<>();
        nodes.values().forEach(node -> visit(node, new ArrayList<>(), read));
        for (Node node : nodes.values()) {
            boolean sink = node.part instanceof Component component && component.role == Component.Role.SINK;
            if (sink == read.contains(node.name)) {
                throw refusal("\"" + node.name + (sink ? "\" sends nothing on, so nothing can read from it."
                        : "\" is dangling: nothing reads from it. End it in a writer or a dropper."));
            }
        }
    }

    /** Walks upstream. `read` gets a stage once all that is above it has been found sound. */
    private void visit(Node node, List<String> path, Set<String> read) {
        if (path.contains(node.name)) {
            List<String> cycle = path.subList(path.indexOf(node.name), path.size()).reversed();
            throw refusal("The graph has a cycle: " + node.name + " > " + String.join(" > ", cycle) + ".");
        }
        path.add(node.name);
        for (String input : node.inputs) {
            if (!nodes.containsKey(input)) {
                throw refusal("\"" + node.name + "\" reads from \"" + input + "\", and there is no such stage.");
            }
            if (!read.contains(input)) {
                visit(nodes.get(input), path, read);
                read.add(input);
            }
        }
        path.removeLast();
    }

    private static IllegalArgumentException refusal(String why) {
        return new IllegalArgumentException(why);
    }
}
