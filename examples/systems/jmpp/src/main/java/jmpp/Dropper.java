package jmpp;

/** Counts packets, and does nothing else with them. */
public final class Dropper extends Component {
    public Dropper() {
        super(Role.SINK);
    }

    @Override
    public boolean process(Packet packet) {
        return false;
    }
}
