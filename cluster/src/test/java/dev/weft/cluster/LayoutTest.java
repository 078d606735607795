package dev.weft.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.weft.remote.NodeAddress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.apache.curator.framework.CuratorFramework;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds version 1 still. Later releases must pass this as it is. */
class LayoutTest extends ClusterSuite {
    private static Map<String, String> recorded() throws IOException {
        Map<String, String> nodes = new LinkedHashMap<>();
        for (String line : Files.readAllLines(Path.of("src/test/resources/layout-1.txt"))) {
            nodes.put(
                    line.substring(0, line.indexOf('|')),
                    line.substring(line.indexOf('|') + 1).replace("\\n", "\n"));
        }
        return nodes;
    }

    @Test
    void aNodeJoinsWhatVersionOneLeftAndWritesAsTheManualSays() throws Exception {
        CuratorFramework client = client();
        for (Map.Entry<String, String> node : recorded().entrySet()) {
            client.create().forPath(node.getKey(), node.getValue().getBytes(UTF_8));
        }
        name = "bank";

        Site site = site("a").join(builder -> builder.roles("é"));
        long token = site.whereIsChief().token();
        site.cluster.register(
                "a/😀", site.system.spawn(new NamesTest.Inbox(new LinkedBlockingQueue<>())), String.class);

        String id = site.cluster.self().id();
        String address = site.cluster.node().address().toString();
        assertThat(client.getData().forPath("/weft-bank/view"))
                .asString(UTF_8)
                .startsWith("serial 5\nmember " + id + " " + address + " %00e9 accounts=12,chief=1 staying\n")
                .contains("\nleft 00000000000000aa-1 127.0.0.1:2552 back%0020end,eu\njoined " + id);
        String claim = "/weft-bank/kinds/chief/0/"
                + client.getChildren().forPath("/weft-bank/kinds/chief/0").get(0);
        assertThat(client.checkExists().forPath(claim).getCzxid()).isEqualTo(token);
        assertThat(client.getData().forPath(claim)).asString(UTF_8).isEqualTo(address);
        assertThat(client.getData().forPath("/weft-bank/names/a%002f%d83d%de00"))
                .asString(UTF_8)
                .isEqualTo(id.substring(0, 16) + " " + address);
    }

    @Test
    void aViewIsWrittenAsItWasRead() throws IOException {
        String text = recorded().get("/weft-bank/view");

        assertThat(View.parse(text).toText()).isEqualTo(text);
        assertThat(View.parse(text).members().get(0).roles()).containsExactlyInAnyOrder("back end", "eu");
    }

    @Test
    void aNodeThatHasMissedTooManyEventsHearsTheDifference() {
        List<View> views = new ArrayList<>(List.of(View.EMPTY));
        for (int i = 0; i < 200; i++) {
            views.add(views.get(i).with(List.of(seat("m" + i))));
        }

        assertThat(views.get(200).since(views.get(72))).hasSize(256);
        assertThat(views.get(200).since(views.get(71)))
                .map(event -> event.member().id())
                .containsExactly("m70", "m199");
    }

    @Test
    void soDoesOneWhoseEnsembleWasReplaced() {
        View old = View.EMPTY.with(List.of(seat("old")));
        View fresh = View.EMPTY.with(List.of(seat("new")));

        assertThat(fresh.since(old))
                .containsExactly(
                        new MemberEvent.Left(seat("old").member()),
                        new MemberEvent.Joined(seat("new").member()));
    }

    private static Seat seat(String id) {
        return new Seat(new Member(id, new NodeAddress("127.0.0.1", 1), Set.of()), Map.of(), false);
    }

    /** The numbers were worked out from the manual, by another program. */
    @ParameterizedTest
    @CsvSource({"'', 0", "'alice', 891", "'a/b', 570", "'é😀', 723", "'account-1234567', 748"})
    void aKeyHasItsShardOnEveryJvm(String key, int shard) {
        assertThat(site("a").spec.shards(1_000).kind.shardOf(key)).isEqualTo(shard);
    }

    @Test
    void aBatchIsWrittenAsTheManualSays() {
        Kryo kryo = new Kryo(); // which has 1 for a string, and writes that as 3
        Output out = new Output(64);
        List<EntityMessage> messages = List.of(new EntityMessage("ab", "cd"), new EntityMessage("ab", "ef"));

        new Batch.Format().write(kryo, out, new Batch(messages));

        assertThat(HexFormat.of().formatHex(out.toBytes()))
                .isEqualTo("05000000" + "61e2" + "0363e4" + "04000000" + "80" + "0365e6");
        assertThat(new Batch.Format()
                        .read(kryo, new Input(out.toBytes()), Batch.class)
                        .messages())
                .isEqualTo(messages);
    }

    @Test
    void theMessagesKeepTheirNames() {
        assertThat(Stream.of(Wire.TYPES)
                        .map(type -> type.getName().substring("dev.weft.cluster.".length())
                                + (type.isEnum()
                                        ? List.of(type.getEnumConstants())
                                        : Stream.of(type.getRecordComponents())
                                                .map(part -> part.getName())
                                                .toList())))
                .containsExactly(
                        "EntityMessage[key, message]",
                        "Wire$Order[STOP, KILL]",
                        "Wire$Open[courier, after, reply]",
                        "Wire$Moving[shard]",
                        "Wire$Closed[courier]",
                        "Wire$Vacate[key, reply]");
    }
}
