import java.util.ArrayList;
import java.util.List;
import jmpp.Component;
import jmpp.Packet;

/** A component of our own. It keeps a line for each packet. */
final class Printer extends Component {
    private static final List<Printer> ALL = new ArrayList<>();
    private final StringBuilder lines = new StringBuilder();
    private final String title;

    Printer(String title) {
        super(Role.SINK);
        this.title = title;
        ALL.addFirst(this);
    }

    @Override
    public boolean process(Packet packet) {
        // The packet will be used again, so keep text and not the object.
        lines.append("  ").append(packet).append('\n');
        return false;
    }

    static void printAll() {
        for (Printer each : ALL) {
            System.out.println(each.title + ": " + each.count() + " packets");
            System.out.print(each.lines);
        }
    }
}
