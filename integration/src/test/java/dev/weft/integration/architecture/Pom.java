package dev.weft.integration.architecture;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.NodeList;

/** The {@code pom.xml} in a folder of the project, as it is written. */
record Pom(String folder) {
    /** The texts at a path below {@code project}, such as {@code modules/module}. */
    List<String> texts(String path) {
        try {
            var parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
            NodeList nodes = (NodeList) XPathFactory.newInstance()
                    .newXPath()
                    .evaluate(
                            "/project/" + path,
                            parser.parse(Path.of("..", folder, "pom.xml").toFile()),
                            XPathConstants.NODESET);
            return IntStream.range(0, nodes.getLength())
                    .mapToObj(index -> nodes.item(index).getTextContent())
                    .toList();
        } catch (Exception e) {
            throw new AssertionError("cannot read " + path + " in the pom of '" + folder + "'", e);
        }
    }
}
